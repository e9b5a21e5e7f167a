// Package perceptron trains the linear classifier as Webster (2016), section 4.2.3, does, and has the
// recipe of each chapter's system.
package perceptron

import (
	"context"
	"slices"

	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/kernel"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/train/resolver"
)

// margin is what the right move must win by.
const margin = 1

// perceptron is an averaged, large-margin perceptron with MIRA steps, which follows the right moves.
type perceptron struct {
	*resolver.Trainer
	dataset *dataset
	model   *linear.Model
	// lagged is the sum of each update times the decisions before it, from which
	// the average follows.
	lagged    []float64
	decisions int
	// gold and rival are the active weights of the two moves of an update.
	gold, rival []int
}

// Method is the resolver.Method that trains a linear.Model.
type Method struct {
	// Verbs is what a new model's features look predicates up in, or nil.
	Verbs *verbs.Library
}

// Begin implements resolver.Method.
func (m Method) Begin(ctx context.Context, t *resolver.Trainer) (resolver.Learner, error) {
	start, resumed := t.Start().(*linear.Model)
	library := m.Verbs
	if resumed {
		library = start.Verbs
	}
	design, err := linearDesign(t.Recipe, library)
	if err != nil {
		return nil, err
	}
	c, err := newDataset(ctx, t, recordedPairs)
	if err != nil {
		return nil, err
	}
	if err := c.record(ctx, design, t.Jobs); err != nil {
		return nil, err
	}
	if !resumed {
		if start, err = c.untrained(ctx, t.MinCount); err != nil {
			return nil, err
		}
	}
	return startPerceptron(t, c, start), nil
}

func startPerceptron(t *resolver.Trainer, c *dataset, start *linear.Model) *perceptron {
	return &perceptron{
		Trainer: t, dataset: c, model: start.WithWeights(slices.Clone(start.Weights)),
		lagged: make([]float64, len(start.Weights)),
	}
}

func (p *perceptron) Epoch(ctx context.Context, epoch int) error {
	var scores []float32
	for _, i := range p.Random(epoch, 0).Perm(len(p.dataset.sequences)) {
		s := p.model.NewScorer()
		p.dataset.sequences[i].steps(ctx, &p.dataset.design, func(next *step) {
			scores = kernel.Resize(scores, 1+len(next.candidates))
			s.ScoreValues(scores, next.mention, &next.Comparison, next.candidates)
			rival := -1
			for move, score := range scores {
				if move != next.gold && (rival < 0 || score > scores[rival]) {
					rival = move
				}
			}
			if rival >= 0 {
				p.update(s, next.gold, rival, scores[rival]+margin-scores[next.gold])
			}
			p.decisions++
			s.ObserveValues(next.entity, next.mention, next.profile)
		})
	}
	return ctx.Err()
}

// update moves the weights if the rival, with its margin, wins by gap.
func (p *perceptron) update(s *linear.Scorer, gold, rival int, gap float32) {
	if gap <= 0 {
		return
	}
	p.gold, p.rival = p.gold[:0], p.rival[:0]
	s.EachActive(gold, func(w int) { p.gold = append(p.gold, w) })
	s.EachActive(rival, func(w int) { p.rival = append(p.rival, w) })
	up, down := miraSteps(gap, len(p.gold), len(p.rival), gold == shiftreduce.Shift, rival == shiftreduce.Shift)
	p.add(p.gold, up)
	p.add(p.rival, -down)
}

func (p *perceptron) add(weights []int, delta float32) {
	for _, w := range weights {
		p.model.Weights[w] += delta
		p.lagged[w] += float64(delta) * float64(p.decisions)
	}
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

func (p *perceptron) Weights() resolver.Weights { return p.model.WithWeights(p.averaged()) }

// averaged is the mean of the weights after each decision so far.
func (p *perceptron) averaged() []float32 {
	averaged := slices.Clone(p.model.Weights)
	for w, lag := range p.lagged {
		averaged[w] -= float32(lag / float64(max(p.decisions, 1)))
	}
	return averaged
}
