// Package classifier trains an mlp.Classifier on the logistic loss. The same examples give the same weights.
package classifier

import (
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/mlp"
	"limeric/internal/train/optimize"
)

// Example is a value for each feature, and the answer.
type Example struct {
	Features []float32
	Right    bool
}

// miss is the loss's derivative at some log odds.
func (e *Example) miss(logOdds float32) float32 {
	p := float32(mlp.Logistic(logOdds))
	if e.Right {
		return p - 1
	}
	return p
}

const (
	quantiles, epochs, batchSize = 16, 15, 128
	learningRate, dropout        = 0.005, 0.1
)

// Train returns a new classifier. There must be an example. The prior is the weight of an L2 penalty,
// in examples.
func Train(names []string, examples []Example, prior float32) *mlp.Classifier {
	c := &mlp.Classifier{Weights: make([]float32, (len(names)+1)*mlp.Units), Output: make([]float32, mlp.Hidden)}
	values := make([]float32, len(examples))
	for f, name := range names {
		for i, e := range examples {
			values[i] = e.Features[f]
		}
		slices.Sort(values)
		feature := mlp.Feature{Name: name}
		for q := range quantiles + 1 {
			feature.Quantiles = append(feature.Quantiles, values[q*(len(values)-1)/quantiles])
		}
		feature.Quantiles = slices.Compact(feature.Quantiles)
		c.Features = append(c.Features, feature)
	}
	zeros, random := slices.Concat(c.Weights, c.Output), rand.New(rand.NewPCG(1, 2))
	optimize.Randomize(c.Weights, 0.05, random)
	optimize.Randomize(c.Output, 0.1, random)
	descend(c, examples, zeros, prior)
	return c
}

// Continue trains c further. The prior holds it near where it was.
func Continue(c *mlp.Classifier, examples []Example, prior float32) {
	descend(c, examples, slices.Concat(c.Weights, c.Output), prior)
}

// descend gives c new weights, with a penalty on their distance from the anchor.
func descend(c *mlp.Classifier, examples []Example, anchor []float32, prior float32) {
	adam, gradient, split := optimize.NewAdam(len(anchor)), make([]float32, len(anchor)), len(c.Weights)
	copy(adam.Values, slices.Concat(c.Weights, c.Output))
	c.Weights, c.Output = adam.Values[:split:split], adam.Values[split:]
	inputs := make([][]float32, len(examples))
	for i, e := range examples {
		inputs[i] = c.Inputs(nil, e.Features)
	}
	random, x, done := rand.New(rand.NewPCG(3, 4)), make([]float32, len(c.Features)+1), 0
	for range epochs {
		for batch := range slices.Chunk(random.Perm(len(examples)), batchSize) {
			for _, i := range batch {
				optimize.DropoutMask(x, dropout, random)
				x[len(x)-1] = 1
				for f := range x {
					x[f] *= inputs[i][f]
				}
				backward(c, x, &examples[i], gradient[:split], gradient[split:])
			}
			pull := prior * float32(len(batch)) / float32(len(examples))
			for i, w := range adam.Values {
				gradient[i] += pull * (w - anchor[i])
			}
			rate := learningRate * optimize.Schedule(float64(done)/float64(epochs*len(examples)))
			adam.Update(0, gradient, optimize.Step{LearningRate: rate, Scale: 1 / float32(batchSize)})
			done += len(batch)
		}
	}
}

// backward adds one example's gradient.
func backward(c *mlp.Classifier, inputs []float32, e *Example, weights, output []float32) {
	logOdds, units := c.Forward(inputs)
	miss := e.miss(logOdds)
	errors := [mlp.Units]float32{mlp.Hidden: miss}
	for j, w := range c.Output {
		if output[j] += miss * units[j]; units[j] > 0 {
			errors[j] = miss * w
		}
	}
	for f, x := range inputs {
		row := (*[mlp.Units]float32)(weights[f*mlp.Units:])
		for j := range row {
			row[j] += x * errors[j]
		}
	}
}

// Calibrate refits, by logistic regression, the scale of the log odds, their bias, and the linear weights of
// some features. The prior is the weight of an L2 penalty on each change.
func Calibrate(c *mlp.Classifier, examples []Example, features []int, prior float32) {
	rows := append(slices.Clone(features), len(c.Features))
	inputs, logOdds := make([][]float32, len(examples)), make([]float32, len(examples))
	for i, e := range examples {
		all := c.Inputs(nil, e.Features)
		logOdds[i], _ = c.Forward(all)
		for _, row := range rows {
			inputs[i] = append(inputs[i], all[row])
		}
		inputs[i] = append(inputs[i], logOdds[i])
	}
	// A coordinate at a time. The loss's curvature is at most a quarter, so no step overshoots.
	const sweeps = 300
	changes := make([]float32, len(rows)+1)
	for step := range sweeps * len(changes) {
		j := step % len(changes)
		gradient, curvature := prior*changes[j], prior
		for i := range examples {
			x := inputs[i][j]
			gradient, curvature = gradient+examples[i].miss(logOdds[i])*x, curvature+x*x/4
		}
		changes[j] -= gradient / curvature
		for i := range logOdds {
			logOdds[i] -= gradient / curvature * inputs[i][j]
		}
	}
	scale := 1 + changes[len(rows)]
	c.Weights, c.Output = slices.Clone(c.Weights), slices.Clone(c.Output)
	for j := range c.Output {
		c.Output[j] *= scale
	}
	for row := range len(c.Features) + 1 {
		c.Weights[row*mlp.Units+mlp.Hidden] *= scale
	}
	for j, row := range rows {
		c.Weights[row*mlp.Units+mlp.Hidden] += changes[j]
	}
}
