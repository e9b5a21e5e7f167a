package resolver

import (
	"context"
	"errors"
	"slices"
	"strings"

	"limeric/internal/english"
	"limeric/internal/hash"
	"limeric/internal/scorer"
	"limeric/internal/shiftreduce"
)

// margin is what the right move must win by.
const margin = 1

// perceptron is the learner of Webster (2016), section 4.2.3: an averaged,
// large-margin perceptron with MIRA steps, which follows the right moves.
type perceptron struct {
	*trainer
	model    *scorer.Linear
	examples []*example
	// lagged is the sum of each update times the decisions before it, from which
	// the average follows.
	lagged    []float64
	decisions int
}

func newPerceptron(ctx context.Context, t *trainer) (*perceptron, error) {
	if slices.ContainsFunc(t.Corpora, func(c Corpus) bool { return c.Coverage != Everything }) {
		return nil, errors.New(t.Name + " follows the right moves, so it needs documents in which every entity is annotated")
	}
	p := &perceptron{trainer: t, examples: make([]*example, len(t.sources))}
	parallel(t.Jobs, len(t.sources), func(i int) {
		p.examples[i] = t.prepare(ctx, t.sources[i].corpus, t.sources[i].document, t.GivenMentions)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if start, ok := t.start().(*scorer.Linear); ok {
		p.model = start.WithWeights(slices.Clone(start.Weights))
	} else {
		var err error
		if p.model, err = scorer.NewLinear(t.features, p.vocabulary(), fitLifespan(p.examples)); err != nil {
			return nil, err
		}
	}
	p.lagged = make([]float64, len(p.model.Weights))
	return p, nil
}

// vocabulary is every value of the closed features, and those of the open ones
// that occur. A word's text must be frequent among all the training words.
func (p *perceptron) vocabulary() []uint64 {
	c, frequency := &census{features: p.features, uses: map[value]int{}}, map[uint64]int{}
	for _, e := range p.examples {
		c.count(e, p.Candidates.Limits)
	}
	for _, source := range p.sources {
		for _, s := range source.document.Sentences {
			for _, w := range s.Words {
				frequency[hash.String(english.Fold(w.Form))]++
			}
		}
	}
	keys := c.openKeys(func(v value, _ int) bool {
		const noWord = 0
		return !strings.HasSuffix(v.feature.Name, "-text") || v.value == noWord || frequency[v.value] >= p.LeastUses
	})
	for _, f := range slices.Concat(p.features.Anaphor, p.features.Antecedent, p.features.Pair) {
		for v := range uint64(f.Values) {
			keys = append(keys, f.Key(v))
		}
	}
	return keys
}

func (p *perceptron) epoch(ctx context.Context, epoch int) error {
	for _, i := range p.random(epoch, 0).Perm(len(p.examples)) {
		s, o := p.model.NewScorer(), newOracle(p.examples[i])
		machine := shiftreduce.New(p.Candidates, s)
		for _, m := range p.examples[i].queue {
			if err := ctx.Err(); err != nil {
				return err
			}
			choice := machine.Classify(m)
			right := o.moves(choice)
			gold, rival := bestAmong(choice.Scores, right, true), bestAmong(choice.Scores, right, false)
			if rival >= 0 {
				p.update(s, gold, rival, choice.Scores[rival]+margin-choice.Scores[gold])
			}
			p.decisions++
			o.observe(machine.Apply(gold))
		}
	}
	return nil
}

// update moves the weights if the rival, with its margin, wins by gap.
func (p *perceptron) update(s *scorer.LinearScorer, gold, rival int, gap float32) {
	if gap <= 0 {
		return
	}
	active := func(move int) (n int) {
		s.EachActive(move, func(int) { n++ })
		return n
	}
	up, down := miraSteps(gap, active(gold), active(rival), gold == shiftreduce.Shift, rival == shiftreduce.Shift)
	add := func(move int, delta float32) {
		s.EachActive(move, func(w int) {
			p.model.Weights[w] += delta
			p.lagged[w] += float64(delta) * float64(p.decisions)
		})
	}
	add(gold, up)
	add(rival, -down)
}

// miraSteps is Algorithm 3: what the gold move's features gain, and what the
// predicted move's lose. Shift has fewer features, so its step is scaled up.
func miraSteps(gap float32, gold, predicted int, goldShifts, predictedShifts bool) (up, down float32) {
	g, p := float32(gold), float32(predicted)
	up, down = gap/(p+g), gap/(p+g)
	if predictedShifts {
		down *= g / p
	}
	if goldShifts {
		up *= p / g
	}
	return up, down
}

func (p *perceptron) weights() storable { return p.model.WithWeights(p.averaged()) }

// averaged is the mean of the weights after each decision so far.
func (p *perceptron) averaged() []float32 {
	averaged := slices.Clone(p.model.Weights)
	for w, lag := range p.lagged {
		averaged[w] -= float32(lag / float64(max(p.decisions, 1)))
	}
	return averaged
}
