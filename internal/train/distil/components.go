package distil

import (
	"math"
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/train/optimize"
)

// components maps vectors to their principal components, half whitened: the first few would
// otherwise be all that a student learns.
type components struct {
	Mean []float32
	// Basis has a row for each number of a vector, and Width columns.
	Basis []float32
}

// fitComponents finds them by orthogonal iteration. The vectors' width is a multiple of kernel.Panel.
func fitComponents(vectors []float32, width int) *components {
	const iterations = 20
	c, count := &components{Mean: make([]float32, width)}, float32(len(vectors)/width)
	for v := range slices.Chunk(vectors, width) {
		kernel.Axpy(c.Mean, 1/count, v)
	}
	centred, covariance := c.centre(vectors), kernel.Dense(make([]float32, width*width), width)
	kernel.Gemm(covariance, centred.T(), centred)

	axes := kernel.Dense(make([]float32, Width*width), width)
	optimize.Randomize(axes.Data, 1, rand.New(rand.NewPCG(1, 1)))
	var variances [Width]float64
	for range iterations {
		next := kernel.Dense(make([]float32, Width*width), width)
		kernel.Gemm(next, axes, covariance)
		for i := range min(Width, width) {
			for earlier := range i {
				kernel.Axpy(next.Row(i), -float32(dot(next.Row(i), next.Row(earlier))), next.Row(earlier))
			}
			length := math.Sqrt(dot(next.Row(i), next.Row(i))) + 1e-9
			for j := range next.Row(i) {
				next.Row(i)[j] /= float32(length)
			}
			variances[i] = length / float64(count)
		}
		axes = next
	}
	mean := 0.0
	for _, v := range variances {
		mean += math.Sqrt(v) / Width
	}
	c.Basis = make([]float32, width*Width)
	for i := range min(Width, width) {
		for j, v := range axes.Row(i) {
			c.Basis[j*Width+i] = v / float32(math.Sqrt(mean*math.Sqrt(variances[i])))
		}
	}
	return c
}

func dot(a, b []float32) (sum float64) {
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

func (c *components) centre(vectors []float32) kernel.View {
	centred := kernel.Dense(slices.Clone(vectors), len(c.Mean))
	for r := range centred.Rows {
		kernel.Axpy(centred.Row(r), -1, c.Mean)
	}
	return centred
}

// reduce returns the components of each vector, in units of Unit.
func (c *components) reduce(vectors []float32) []int8 {
	centred := c.centre(vectors)
	exact, rounded := kernel.Dense(make([]float32, centred.Rows*Width), Width), make([]int8, centred.Rows*Width)
	kernel.Gemm(exact, centred, kernel.Dense(c.Basis, Width))
	for i, v := range exact.Data {
		rounded[i] = int8(max(-math.MaxInt8, min(kernel.Round(v/Unit), math.MaxInt8)))
	}
	return rounded
}
