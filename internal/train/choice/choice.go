// Package choice fits a log-linear model that chooses one of several options.
package choice

import (
	"math"

	"limeric/internal/nn/loglinear"
)

// Example is a choice, of which at least one option is right.
type Example struct {
	Options [][]string
	Right   []bool
	Weight  float64
	// Group is shared by the examples that cross-validation keeps together.
	Group int
}

// Recipe is how to fit.
type Recipe struct {
	// L2 is the penalty on each weight's square, against the weighted sum of the losses.
	L2 float64
	// LeastGroups drops the features that fewer groups have.
	LeastGroups int
	Epochs      int
}

// Fit maximises the probability of the right options together, by Adam on whole batches.
func (r Recipe) Fit(examples []Example) loglinear.Weights {
	names, options := r.index(examples)
	w, gradient := make([]float64, len(names)), make([]float64, len(names))
	mean, square := make([]float64, len(names)), make([]float64, len(names))
	var scores []float64
	for epoch := 1; epoch <= r.Epochs; epoch++ {
		for f := range gradient {
			gradient[f] = 2 * r.L2 * w[f]
		}
		for i, e := range examples {
			scores = scores[:0]
			for _, features := range options[i] {
				sum := 0.0
				for _, f := range features {
					sum += w[f]
				}
				scores = append(scores, sum)
			}
			right := math.SmallestNonzeroFloat64
			for o, p := range loglinear.Softmax(scores) {
				if e.Right[o] {
					right += p
				}
			}
			for o, p := range scores {
				if e.Right[o] {
					p -= p / right
				}
				for _, f := range options[i][o] {
					gradient[f] += e.Weight * p
				}
			}
		}
		const fastest, momentum, decay = 0.1, 0.8, 0.99
		t := float64(epoch)
		step := fastest * (1 - (t-1)/float64(r.Epochs)) * math.Sqrt(1-math.Pow(decay, t)) / (1 - math.Pow(momentum, t))
		for f, g := range gradient {
			mean[f], square[f] = momentum*mean[f]+(1-momentum)*g, decay*square[f]+(1-decay)*g*g
			w[f] -= step * mean[f] / (math.Sqrt(square[f]) + 1e-8)
		}
	}
	weights := loglinear.Weights{}
	for f, name := range names {
		weights[name] = w[f]
	}
	return weights
}

// index numbers the features that are kept, and gives each example's options in those numbers.
func (r Recipe) index(examples []Example) (names []string, options [][][]int32) {
	type tally struct{ groups, last, number int }
	tallies := map[string]*tally{}
	for _, e := range examples {
		for _, features := range e.Options {
			for _, f := range features {
				if tallies[f] == nil {
					tallies[f] = &tally{groups: 1, last: e.Group, number: -1}
				} else if t := tallies[f]; t.last != e.Group {
					t.groups, t.last = t.groups+1, e.Group
				}
			}
		}
	}
	for _, e := range examples {
		numbered := make([][]int32, len(e.Options))
		for o, features := range e.Options {
			for _, f := range features {
				t := tallies[f]
				if t.groups < r.LeastGroups {
					continue
				}
				if t.number < 0 {
					t.number, names = len(names), append(names, f)
				}
				numbered[o] = append(numbered[o], int32(t.number))
			}
		}
		options = append(options, numbered)
	}
	return names, options
}

// CrossValidate gives each example the weights that were fitted without its fold of the groups.
func (r Recipe) CrossValidate(examples []Example, folds int) []loglinear.Weights {
	held := make([]loglinear.Weights, len(examples))
	for fold := range folds {
		var rest []Example
		for _, e := range examples {
			if e.Group%folds != fold {
				rest = append(rest, e)
			}
		}
		weights := r.Fit(rest)
		for i, e := range examples {
			if e.Group%folds == fold {
				held[i] = weights
			}
		}
	}
	return held
}
