// Package maxent fits a maximum-entropy classifier with two classes and binary
// features, by L-BFGS under a Gaussian prior.
//
// The result does not depend on the number of cores.
package maxent

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"limeric/internal/base/parallel"
)

// Sample is the instances to learn from. The zero value has none.
type Sample struct {
	features []int32
	ends     []int
	positive []bool
}

// Add adds an instance, with the indices of its active features.
func (s *Sample) Add(features []int32, positive bool) {
	s.features = append(s.features, features...)
	s.ends, s.positive = append(s.ends, len(s.features)), append(s.positive, positive)
}

// Renumber replaces each feature f with to[f], and drops it where that is negative.
func (s *Sample) Renumber(to []int32) {
	kept, start := s.features[:0], 0
	for i, end := range s.ends {
		for _, f := range s.features[start:end] {
			if to[f] >= 0 {
				kept = append(kept, to[f])
			}
		}
		start, s.ends[i] = end, len(kept)
	}
	s.features = kept
}

// Settings is how to fit.
type Settings struct {
	// Variance is that of the prior on each weight.
	Variance float64 `json:"variance"`
	// Iterations is the most that L-BFGS takes. It stops sooner once the objective is level.
	Iterations int `json:"iterations"`
}

// Validate reports settings with which nothing can be fitted.
func (s Settings) Validate() error {
	if !(s.Variance > 0) || s.Iterations < 1 {
		return errors.New("the prior's variance and the number of iterations must be above 0")
	}
	return nil
}

// shards is the number of parts whose sums are added, whatever the cores.
const shards = 8

// objective is the negative log posterior. L-BFGS asks for its value and its
// gradient apart, and one pass gives both.
type objective struct {
	*Sample
	mean     []float64
	variance float64
	jobs     int

	at        []float64
	value     float64
	gradients [shards][]float64
}

func (o *objective) evaluate(weights []float64) {
	if slices.Equal(weights, o.at) {
		return
	}
	o.at = append(o.at[:0], weights...)
	var losses [shards]float64
	parallel.For(o.jobs, shards, func(shard int) { losses[shard] = o.likelihood(weights, shard) })
	o.value = 0
	for _, loss := range losses {
		o.value += loss
	}
	for i, w := range weights {
		for _, gradient := range o.gradients[1:] {
			o.gradients[0][i] += gradient[i]
		}
		gap := w - o.mean[i]
		o.value += gap * gap / (2 * o.variance)
		o.gradients[0][i] += gap / o.variance
	}
}

// likelihood returns a shard's negative log likelihood, and sets its gradient.
func (o *objective) likelihood(weights []float64, shard int) (loss float64) {
	gradient, n := o.gradients[shard], len(o.ends)
	clear(gradient)
	for i := shard * n / shards; i < (shard+1)*n/shards; i++ {
		features := o.features[:o.ends[i]]
		if i > 0 {
			features = features[o.ends[i-1]:]
		}
		odds, sign := 0.0, 1.0
		for _, f := range features {
			odds += weights[f]
		}
		if o.positive[i] {
			sign = -1
		}
		// These are the log odds of the wrong class, and its probability.
		odds *= sign
		tail := math.Exp(-math.Abs(odds))
		wrong := 1 / (1 + tail)
		if odds < 0 {
			wrong *= tail
		}
		loss += max(odds, 0) + math.Log1p(tail)
		for _, f := range features {
			gradient[f] += sign * wrong
		}
	}
	return loss
}

// Fit returns the most probable weights under a prior around mean, which has one
// for each feature. An instance's log odds are the sum of its features' weights.
// Jobs is the number of cores to use, or 0 for all.
func Fit(ctx context.Context, sample *Sample, mean []float64, settings Settings, jobs int) ([]float64, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	o := &objective{Sample: sample, mean: mean, variance: settings.Variance, jobs: jobs}
	for shard := range shards {
		o.gradients[shard] = make([]float64, len(mean))
	}
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(weights []float64) float64 {
			o.evaluate(weights)
			return o.value
		},
		Grad: func(gradient, weights []float64) {
			o.evaluate(weights)
			copy(gradient, o.gradients[0])
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}, mean, &optimize.Settings{
		MajorIterations: settings.Iterations + 1, // The start counts as one.
		Converger:       &optimize.FunctionConverge{Relative: 1e-5, Iterations: 10},
	}, &optimize.LBFGS{})
	// At the optimum, rounding can leave the line search with nowhere to go.
	if errors.Is(err, optimize.ErrNoProgress) || errors.Is(err, optimize.ErrLinesearcherFailure) ||
		errors.Is(err, optimize.ErrNonDescentDirection) {
		err = nil
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return result.X, nil
}
