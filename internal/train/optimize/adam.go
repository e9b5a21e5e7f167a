// Package optimize holds what training a network by gradient descent needs,
// whichever network it is.
package optimize

import (
	"math"

	"limeric/internal/nn/kernel"
)

const (
	beta1   = 0.9
	beta2   = 0.98
	epsilon = 1e-6
)

// Adam is parameters with the state of Kingma and Ba's optimiser. Weight decay is
// decoupled, and parameters that a step does not touch stay as they are.
type Adam struct {
	Values, Mean, Variance []float32
}

// NewAdam returns n parameters, all zero.
func NewAdam(n int) Adam {
	return Adam{make([]float32, n), make([]float32, n), make([]float32, n)}
}

// Step is the settings of one update.
type Step struct {
	LearningRate float32
	// Scale multiplies the gradient.
	Scale float32
	// WeightDecay is the share of itself that a parameter loses, for each unit of LearningRate.
	WeightDecay float32
}

// Update descends along the gradient of the parameters from first on, and
// clears that gradient.
func (a *Adam) Update(first int, gradient []float32, s Step) {
	kernel.Adam(a.Values[first:], a.Mean[first:], a.Variance[first:], gradient, kernel.AdamStep{
		// The floor keeps the moments clear of denormals, which are slow.
		Scale: s.Scale, Floor: 1e-12, Beta1: beta1, Beta2: beta2, Epsilon: epsilon, Keep: 1 - s.LearningRate*s.WeightDecay,
		Rate: s.LearningRate,
	})
	clear(gradient)
}

// Schedule is the share of the peak learning rate at a point of training from 0 to 1: a
// short rise, then a straight fall to nothing.
func Schedule(done float64) float32 {
	const warmUp = 0.02
	return float32(min((done+1e-4)/warmUp, (1-done)/(1-warmUp)))
}

// Softmax turns scores into probabilities.
func Softmax(scores []float32) {
	top := scores[0]
	for _, s := range scores {
		top = max(top, s)
	}
	var sum float32
	for i, s := range scores {
		scores[i] = 0
		if s-top > -16 {
			scores[i] = float32(math.Exp(float64(s - top)))
		}
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// CrossEntropy turns scores into the gradient of their loss, and returns that loss.
func CrossEntropy(scores []float32, gold int) float64 {
	Softmax(scores)
	loss := -math.Log(float64(max(scores[gold], 1e-7)))
	scores[gold]--
	return loss
}
