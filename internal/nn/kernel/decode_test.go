package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestArgmaxIsTheFirstOfTheGreatest(t *testing.T) {
	onEveryPath(t, func(r *rand.Rand) (all []int) {
		for n := 1; n <= 70; n++ {
			for range 20 {
				scores := make([]float32, n)
				for i := range scores {
					scores[i] = float32(r.IntN(n) - n/2) // so that some tie
				}
				all = append(all, Argmax(scores))
				if got, want := all[len(all)-1], slices.Index(scores, slices.Max(scores)); got != want {
					t.Fatalf("got %d of %v, want %d", got, scores, want)
				}
			}
		}
		return all
	})
}

func TestDotRowsGoesEitherWay(t *testing.T) {
	const width, step, rows = 24, 40, 9
	got := onEveryPath(t, func(r *rand.Rand) []float32 {
		table, dst := floats(r, rows*step, 1), make([]float32, 2*rows)
		DotRows(dst[:rows], table[:width], table, 3, step)
		DotRows(dst[rows:], table[:width], table, 3+(rows-1)*step, -step)
		if want := DotFloats(table[:width], table[3+step:]); dst[1] != want {
			t.Errorf("got %v, want %v", dst[1], want)
		}
		return dst
	})
	if slices.Reverse(got[rows:]); !slices.Equal(got[:rows], got[rows:]) {
		t.Errorf("got %v forwards, and %v backwards", got[:rows], got[rows:])
	}
}

func TestDotRowsChecksBounds(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	DotRows(make([]float32, 3), make([]float32, 4), make([]float32, 12), 4, -4)
}

func TestExp(t *testing.T) {
	for x := float32(-20); x <= 20; x += 0.37 {
		if ratio := float64(Exp(x)) / math.Exp(float64(x)); math.Abs(ratio-1) > 0.001 {
			t.Errorf("Exp(%v) is off by %v", x, ratio)
		}
	}
}

func TestSumExp(t *testing.T) {
	onEveryPath(t, func(r *rand.Rand) (all []float32) {
		for n := 1; n <= 40; n++ {
			scores, want := floats(r, n, float64(n)), 0.0
			top := slices.Max(scores)
			for _, score := range scores {
				want += math.Exp(float64(score - top))
			}
			got := SumExp(scores, top)
			if all = append(all, got); math.Abs(float64(got)/want-1) > 0.001 {
				t.Errorf("%d scores: got %v, want %v", n, got, want)
			}
		}
		if got := SumExp([]float32{1, float32(math.NaN())}, 1); !math.IsNaN(float64(got)) {
			t.Errorf("got %v of what is no number", got)
		}
		return all
	})
}
