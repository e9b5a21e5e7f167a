package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// applyHalved fails the test unless every path gives what the portable code does.
func applyHalved(t *testing.T, m *Matrix, x []int8) {
	t.Helper()
	size, bias := len(x)/m.In*len(m.Scale), floats(seeded(), len(m.Scale), 1)
	got, want := make([]float32, size), make([]float32, size)
	m.eachBlock(want, bias, x, affinePortable)
	for _, path := range Paths() {
		restore := Use(path)
		m.Apply(got, bias, x)
		if restore(); !slices.Equal(got, want) {
			t.Errorf("%s differs on %d vectors of %d", path, len(x)/m.In, m.In)
		}
	}
}

// Quiet vectors go by spans, in pairs or alone, and loud ones between them do not.
func TestSpansAreExactForAnyMixOfVectors(t *testing.T) {
	r := seeded()
	for _, in := range []int{span, 96, 2 * span, 4 * span} {
		whole := QuantizeMatrix(floats(r, in*3*Block, 1), in)
		m, _ := whole.Halved()
		later := m.Blocks(Block, 3*Block)
		for _, vectors := range []int{1, 2, 3, 8, 127, 128, 129, 300} {
			var x []int8
			for range vectors {
				reach := []int{0, 10, 30, 45, 63}[r.IntN(5)]
				x = append(x, integers[int8](r, in, 64-reach, 64+reach)...)
			}
			applyHalved(t, &m, x)
			applyHalved(t, &later, x)
		}
	}
}

// A vector that points the way of an output's weights meets the inequality, and so overflows just past the limit.
func TestSpansAreExactOnBothSidesOfTheLimit(t *testing.T) {
	const in, weight = 2 * span, 32
	r := rand.New(rand.NewPCG(3, 4))
	for place := range 4 { // each lane of each span
		weights := make([]int8, in)
		for i := range weights {
			if i/span*2+i/2%2 == place {
				weights[i] = int8(weight * (2*r.IntN(2) - 1))
			}
		}
		var whole Matrix
		whole.Reset(in, Block)
		whole.SetRow(r.IntN(Block), weights, 1)
		m, _ := whole.Halved()
		if want := []uint16{32766}; !slices.Equal(m.spans.limits, want) { // The 32 inputs at 32 have 32,768.
			t.Errorf("limits: got %d, want %d", m.spans.limits, want)
		}
		var x []int8
		for d := -63; d <= 63; d++ {
			for _, w := range weights {
				x = append(x, int8(64+d*int(w)/weight))
			}
		}
		applyHalved(t, &m, x)
	}
}
