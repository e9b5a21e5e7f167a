package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestReluDotWithout(t *testing.T) {
	hidden, part := []float64{3, 1, -2, -2, 0, 0, 0, 5}, []float64{0.5, 2, -3, 1, 0, 0, 0, 0}
	if got := ReluDotWithout(hidden, part, []float64{2, 9, 7, 9, 9, 9, 9, -1}); got != 5+7-5 {
		t.Errorf("got %v", got)
	}
}

func TestReluDotWithoutMatchesPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		values := make([]float64, 3*Block)
		for i := range values {
			values[i] = r.NormFloat64()
		}
		hidden, part, w := values[:Block], values[Block:2*Block], values[2*Block:]
		if got, want := ReluDotWithout(hidden, part, w), reluDotWithoutPortable(hidden, part, w); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
