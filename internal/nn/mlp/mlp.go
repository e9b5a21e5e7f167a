// Package mlp evaluates a small classifier: a multilayer perceptron with one hidden layer, over named features.
// Its log odds are the same on every processor.
package mlp

import (
	"math"
	"slices"

	"limeric/internal/nn/modelfile"
)

// Hidden is the number of rectified units. One more unit, at that index, is linear and adds to the output as it is.
const (
	Hidden = 32
	Units  = Hidden + 1
)

// Classifier gives the log odds of a yes.
type Classifier struct {
	Features []Feature
	// Weights has a row of Units for each feature, and then one of biases. Output has a weight for each hidden unit.
	Weights, Output []float32
}

// Feature is an input. The network reads its place among the quantiles, so that no scale or outlier matters.
type Feature struct {
	Name string `json:"name"`
	// Quantiles are distinct and ascending.
	Quantiles []float32 `json:"quantiles"`
}

// spread gives the places about unit variance.
const spread = 1.7

func (f *Feature) place(value float32) float32 {
	q := f.Quantiles
	i, _ := slices.BinarySearch(q, value)
	switch {
	case len(q) < 2:
		return 0
	case i == 0:
		return -spread
	case i == len(q):
		return spread
	}
	rank := float32(i) - (q[i]-value)/(q[i]-q[i-1])
	return float32(rank/float32(len(q)-1)*(2*spread)) - spread
}

// Inputs appends what the network reads of a value for each feature: a number for each row of Weights.
func (c *Classifier) Inputs(dst, values []float32) []float32 {
	for i := range c.Features {
		dst = append(dst, c.Features[i].place(values[i]))
	}
	return append(dst, 1)
}

// Forward returns the log odds of some Inputs, and the units' activations.
func (c *Classifier) Forward(inputs []float32) (logOdds float32, units [Units]float32) {
	for i, x := range inputs {
		for j, w := range (*[Units]float32)(c.Weights[i*Units:]) {
			units[j] += float32(w * x)
		}
	}
	logOdds = units[Hidden]
	for j, w := range c.Output {
		units[j] = max(units[j], 0)
		logOdds += float32(w * units[j])
	}
	return logOdds, units
}

// Probability takes a value for each feature.
func (c *Classifier) Probability(values []float32) float64 {
	logOdds, _ := c.Forward(c.Inputs(make([]float32, 0, len(values)+1), values))
	return Logistic(logOdds)
}

// Logistic turns log odds into a probability.
func Logistic(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }

// Store writes c into the sections whose names start with prefix.
func (c *Classifier) Store(s modelfile.Sections, prefix string) {
	s.SetJSON(prefix+"features", c.Features)
	s[prefix+"weights"], s[prefix+"output"] = modelfile.Bytes(c.Weights), modelfile.Bytes(c.Output)
}

// Open returns what Store wrote, or nil where no section has the prefix.
func Open(r *modelfile.Reader, prefix string) *Classifier {
	if len(r.Sections.Under(prefix)) == 0 {
		return nil
	}
	c := &Classifier{Output: modelfile.Array[float32](r, prefix+"output", Hidden)}
	r.JSON(prefix+"features", &c.Features)
	c.Weights = modelfile.Array[float32](r, prefix+"weights", (len(c.Features)+1)*Units)
	for _, f := range c.Features {
		if r.Weights(prefix+"features", f.Quantiles...); !slices.IsSorted(f.Quantiles) {
			r.Fail(prefix+"features", "the quantiles of %s are out of order", f.Name)
		}
	}
	return c
}
