// Package boost evaluates gradient-boosted oblivious trees, in which all the nodes of a level ask one question.
package boost

import (
	"math"

	"limeric/internal/nn/modelfile"
)

// Depth is the number of questions in a tree, and Leaves the number of its answers.
const (
	Depth  = 4
	Leaves = 1 << Depth
)

// Classifier gives log odds as a linear function of the features, plus a leaf of each tree.
type Classifier struct {
	// Features names the inputs, of which there are at most 256. Weights has one for each.
	Features []string  `json:"features"`
	Weights  []float32 `json:"weights"`
	Bias     float32   `json:"bias"`
	// Splits and Thresholds have Depth entries for each tree. Where a level's feature is above
	// its threshold, that bit is set in the index of the tree's entry in Values.
	Splits             []uint8   `json:"-"`
	Thresholds, Values []float32 `json:"-"`
}

// LogOdds takes a value for each feature.
func (c *Classifier) LogOdds(x []float32) float64 {
	sum := c.Bias
	for i, w := range c.Weights {
		sum += float32(w * x[i])
	}
	for tree := range len(c.Splits) / Depth {
		leaf := 0
		for level := range Depth {
			if at := tree*Depth + level; x[c.Splits[at]] > c.Thresholds[at] {
				leaf |= 1 << level
			}
		}
		sum += c.Values[tree*Leaves+leaf]
	}
	return float64(sum)
}

// Logistic turns log odds into a probability.
func Logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Store writes c into the sections whose names start with prefix.
func (c *Classifier) Store(s modelfile.Sections, prefix string) {
	s.SetJSON(prefix+"linear", c)
	s[prefix+"splits"], s[prefix+"thresholds"] = c.Splits, modelfile.Bytes(c.Thresholds)
	s[prefix+"values"] = modelfile.Bytes(c.Values)
}

// Open returns what Store wrote, or nil where no section has the prefix.
func Open(r *modelfile.Reader, prefix string) *Classifier {
	if len(r.Sections.Under(prefix)) == 0 {
		return nil
	}
	c := &Classifier{Splits: modelfile.Array[uint8](r, prefix+"splits", modelfile.AnyLength)}
	trees := len(c.Splits) / Depth
	c.Thresholds = modelfile.Array[float32](r, prefix+"thresholds", trees*Depth)
	c.Values = modelfile.Array[float32](r, prefix+"values", trees*Leaves)
	r.JSON(prefix+"linear", c)
	r.Weights(prefix+"linear", c.Bias)
	r.Weights(prefix+"linear", c.Weights...)
	if len(c.Weights) != len(c.Features) {
		r.Fail(prefix+"linear", "%d weights for %d features", len(c.Weights), len(c.Features))
	}
	for _, feature := range c.Splits {
		if int(feature) >= len(c.Features) {
			r.Fail(prefix+"splits", "there is no feature %d", feature)
		}
	}
	return c
}
