// Package boosting trains a boost.Classifier by Newton steps on the logistic loss.
package boosting

import (
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/boost"
)

// Example is a value for each feature, and the answer.
type Example struct {
	Features []float32
	Right    bool
	Weight   float32
}

// gradient returns the loss's negative first derivative at some log odds, and its second.
func (e *Example) gradient(logOdds float64) sums {
	p, y := float32(boost.Logistic(logOdds)), float32(0)
	if e.Right {
		y = 1
	}
	return sums{e.Weight * (y - p), e.Weight * p * (1 - p)}
}

type sums struct{ gradient, curvature float32 }

func (s *sums) add(t sums) { s.gradient, s.curvature = s.gradient+t.gradient, s.curvature+t.curvature }

// Config is the settings of one run.
type Config struct {
	Trees int
	// LearningRate scales each leaf, and Penalty is the L2 penalty on it.
	LearningRate, Penalty float32
	// FeatureShare is the share of the features from which each question is chosen.
	FeatureShare float64
}

// A feature is cut at quantiles into at most this many bins.
const bins = 24

// column is one feature of every example, as the number of thresholds that it is above.
type column struct {
	thresholds []float32
	bins       []uint8
}

func columnOf(examples []Example, feature int) column {
	values := make([]float32, len(examples))
	for i, e := range examples {
		values[i] = e.Features[feature]
	}
	slices.Sort(values)
	c := column{bins: make([]uint8, len(examples))}
	if c.thresholds = slices.Compact(slices.Clone(values)); len(c.thresholds) > bins {
		c.thresholds = c.thresholds[:bins]
		for i := range c.thresholds {
			c.thresholds[i] = values[((i+1)*len(values)-1)/bins]
		}
		c.thresholds = slices.Compact(c.thresholds)
	}
	for i, e := range examples {
		bin, _ := slices.BinarySearch(c.thresholds, e.Features[feature])
		c.bins[i] = uint8(bin)
	}
	return c
}

// Grow adds trees to c. The same examples give the same trees.
func (cfg Config) Grow(c *boost.Classifier, examples []Example) {
	if len(examples) == 0 {
		return
	}
	columns, logOdds := make([]column, len(c.Features)), make([]float64, len(examples))
	for f := range columns {
		columns[f] = columnOf(examples, f)
	}
	for i, e := range examples {
		logOdds[i] = c.LogOdds(e.Features)
	}
	random, gradients, leaves := rand.New(rand.NewPCG(1, 1)), make([]sums, len(examples)), make([]uint8, len(examples))
	for range cfg.Trees {
		for i := range examples {
			gradients[i], leaves[i] = examples[i].gradient(logOdds[i]), 0
		}
		for level := range boost.Depth {
			feature, bin, best := 0, 0, float32(-1)
			for _, f := range random.Perm(len(columns))[:max(int(cfg.FeatureShare*float64(len(columns))), 1)] {
				if b, gain := cfg.bestSplit(columns[f], gradients, leaves); gain > best {
					feature, bin, best = f, b, gain
				}
			}
			c.Splits, c.Thresholds = append(c.Splits, uint8(feature)), append(c.Thresholds, columns[feature].thresholds[bin])
			for i, b := range columns[feature].bins {
				if int(b) > bin {
					leaves[i] |= 1 << level
				}
			}
		}
		var totals [boost.Leaves]sums
		for i, leaf := range leaves {
			totals[leaf].add(gradients[i])
		}
		for _, t := range totals {
			c.Values = append(c.Values, cfg.LearningRate*t.gradient/(t.curvature+cfg.Penalty))
		}
		for i, leaf := range leaves {
			logOdds[i] += float64(c.Values[len(c.Values)-boost.Leaves+int(leaf)])
		}
	}
}

// bestSplit returns the last bin of the lower side, and by how much the leaves then lower the loss.
func (cfg Config) bestSplit(c column, gradients []sums, leaves []uint8) (bin int, gain float32) {
	var histogram [boost.Leaves / 2][bins]sums
	for i, b := range c.bins {
		histogram[leaves[i]][b].add(gradients[i])
	}
	var gains [bins]float32
	for _, leaf := range histogram {
		var below, total sums
		for _, s := range leaf {
			total.add(s)
		}
		for b := range c.thresholds {
			below.add(leaf[b])
			gains[b] += cfg.gain(below) + cfg.gain(sums{total.gradient - below.gradient, total.curvature - below.curvature})
		}
	}
	gain = slices.Max(gains[:len(c.thresholds)])
	return slices.Index(gains[:], gain), gain
}

func (cfg Config) gain(s sums) float32 { return s.gradient * s.gradient / (s.curvature + cfg.Penalty) }

// Calibrate refits, by logistic regression, the scale of all that c has learned, its bias, and the weights of
// some features. The prior is the weight of an L2 penalty on each change.
func Calibrate(c *boost.Classifier, examples []Example, features []int, prior float32) {
	inputs, logOdds := make([][]float32, len(examples)), make([]float64, len(examples))
	for i, e := range examples {
		logOdds[i] = c.LogOdds(e.Features)
		inputs[i] = []float32{float32(logOdds[i]), 1}
		for _, f := range features {
			inputs[i] = append(inputs[i], e.Features[f])
		}
	}
	// A coordinate at a time, with a floor under the curvature so that no step overshoots.
	const sweeps, leastCurvature = 200, 0.05
	changes := make([]float32, 2+len(features))
	for step := range sweeps * len(changes) {
		j := step % len(changes)
		total := sums{-prior * changes[j], prior}
		for i := range examples {
			g, x := examples[i].gradient(logOdds[i]), inputs[i][j]
			total.add(sums{g.gradient * x, max(g.curvature, leastCurvature*examples[i].Weight) * x * x})
		}
		change := total.gradient / total.curvature
		changes[j] += change
		for i := range logOdds {
			logOdds[i] += float64(change * inputs[i][j])
		}
	}
	scale := 1 + changes[0]
	for _, weights := range [][]float32{c.Weights, c.Values} {
		for i := range weights {
			weights[i] *= scale
		}
	}
	c.Bias = scale*c.Bias + changes[1]
	for j, f := range features {
		c.Weights[f] += changes[2+j]
	}
}
