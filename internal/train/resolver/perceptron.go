package resolver

import (
	"context"
	"slices"
	"strings"

	"limeric/internal/feature"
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
	p := &perceptron{trainer: t, examples: make([]*example, len(t.sources))}
	parallel(len(t.sources), func(i int) { p.examples[i] = t.prepare(ctx, t.sources[i].corpus, t.sources[i].document) })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if start, ok := t.start().(*scorer.Linear); ok {
		p.model = start.WithWeights(slices.Clone(start.Weights))
	} else {
		lifespan := fitLifespan(p.examples)
		var err error
		if p.model, err = scorer.NewLinear(t.features, p.vocabulary(&lifespan), lifespan); err != nil {
			return nil, err
		}
	}
	p.lagged = make([]float64, len(p.model.Weights))
	return p, nil
}

// vocabulary is every value of the closed features, and those of the open ones
// that occur. Only the text of a word has to be frequent.
func (p *perceptron) vocabulary(lifespan *feature.Lifespan) []uint64 {
	c := &census{features: p.features, pair: feature.Pair{Lifespan: lifespan}, withPairs: true, uses: map[value]int{}}
	for _, e := range p.examples {
		c.count(e, p.Limits)
	}
	keys := c.openKeys(func(f *feature.Feature, uses int) bool {
		return uses >= p.LeastUses || !strings.HasSuffix(f.Name, "-text")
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
		machine := shiftreduce.New(p.Limits, s)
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

func (p *perceptron) weights() storable {
	averaged := slices.Clone(p.model.Weights)
	for w, lag := range p.lagged {
		averaged[w] -= float32(lag / float64(max(p.decisions, 1)))
	}
	return p.model.WithWeights(averaged)
}
