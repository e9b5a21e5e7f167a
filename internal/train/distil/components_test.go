package distil

import (
	"math"
	"math/rand/v2"
	"testing"

	"limeric/internal/train/optimize"
)

func TestComponentsComeInOrderAndHalfWhitened(t *testing.T) {
	const count, width = 2000, 32
	vectors := make([]float32, count*width)
	optimize.Randomize(vectors, 1, rand.New(rand.NewPCG(1, 2)))
	for i := range count {
		vectors[i*width+7], vectors[i*width+3] = 100+16*vectors[i*width+7], 4*vectors[i*width+3]
	}
	c := fitComponents(vectors, width)
	first, second := math.Abs(float64(c.Basis[7*Width])), math.Abs(float64(c.Basis[3*Width+1]))
	// Deviations of 16 and 4 become those of 4 and 2, up to one scale.
	if ratio := 16 * first / (4 * second); math.Abs(ratio-2) > 0.1 || math.Abs(float64(c.Mean[7])-100) > 2 {
		t.Errorf("the first two components weigh their axes by %v and %v, around %v", first, second, c.Mean[7])
	}
}
