// Package optimizetest checks gradients by finite differences.
package optimizetest

import (
	"math"
	"slices"
)

// Slopes returns the slope of loss as values move along gradient, measured and as
// the gradient claims. It leaves values as they were.
func Slopes(values, gradient []float32, loss func() float64) (measured, claimed float64) {
	const step = 0.005
	for _, g := range gradient {
		claimed += float64(g) * float64(g)
	}
	claimed = math.Sqrt(claimed)
	start := slices.Clone(values)
	defer copy(values, start)
	at := func(distance float64) float64 {
		for i, g := range gradient {
			values[i] = start[i] + g*float32(distance/claimed)
		}
		return loss()
	}
	return (at(step) - at(-step)) / (2 * step), claimed
}
