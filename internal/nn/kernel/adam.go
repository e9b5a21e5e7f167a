package kernel

import "math"

// AdamStep is the constants of one step of Kingma and Ba's optimiser.
type AdamStep struct {
	// The gradient is multiplied by Scale, and Floor is added to it.
	Scale, Floor float32
	// The moments keep these shares of themselves.
	Beta1, Beta2 float32
	Epsilon      float32
	// A value keeps Keep of itself, and moves by Rate.
	Keep, Rate float32
}

// Adam updates the values and their moments.
func Adam(values, mean, variance, gradient []float32, s AdamStep) {
	n := len(gradient)
	values, mean, variance = values[:n], mean[:n], variance[:n]
	done := adam(values, mean, variance, gradient, &[...]float32{
		s.Scale, s.Floor, s.Beta1, 1 - s.Beta1, s.Beta2, 1 - s.Beta2, s.Epsilon, s.Keep, s.Rate,
	})
	for i := done; i < n; i++ {
		g := gradient[i]*s.Scale + s.Floor
		mean[i], variance[i] = s.Beta1*mean[i]+(1-s.Beta1)*g, s.Beta2*variance[i]+(1-s.Beta2)*g*g
		values[i] = s.Keep*values[i] - s.Rate*mean[i]/(float32(math.Sqrt(float64(variance[i])))+s.Epsilon)
	}
}
