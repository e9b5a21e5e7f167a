package bootstrap

import (
	"math"
	"testing"
)

// mean tests the mean of the documents' differences.
func mean(differences []float64, seed uint64) Result {
	return Paired(len(differences), Resamples, seed, func(documents []int) []float64 {
		total := 0.0
		for _, d := range documents {
			total += differences[d]
		}
		return []float64{total / float64(len(documents))}
	})[0]
}

// alternating is n values with the given mean and a standard deviation of 1.
func alternating(n int, mean float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = mean + float64(i%2*2-1)
	}
	return values
}

func TestAgreesWithTheNormalApproximation(t *testing.T) {
	// The standard error is 0.1, so the mean lies 2.1 of them from zero.
	got := mean(alternating(100, 0.21), 1)
	if math.Abs(got.Difference-0.21) > 1e-9 || math.Abs(got.Low-0.014) > 0.02 ||
		math.Abs(got.High-0.406) > 0.02 || math.Abs(got.P-0.0357) > 0.01 {
		t.Errorf("got %+v, want 0.21 in about [0.014, 0.406] with p near 0.036", got)
	}
}

func TestEqualSystemsDoNotDiffer(t *testing.T) {
	if got := mean(make([]float64, 20), 1); got != (Result{P: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestPIsNeverZero(t *testing.T) {
	if got, want := mean(alternating(40, 5), 1).P, 2.0/(Resamples+1); got != want {
		t.Errorf("p is %v, want %v", got, want)
	}
}

func TestFewDocumentsProveNothing(t *testing.T) {
	for n, want := range map[int]float64{1: 1, 2: 0.5, 5: 0.0625} {
		if got := mean(alternating(n, 5), 1).P; got != want {
			t.Errorf("%d documents: p is %v, want %v", n, got, want)
		}
	}
}

func TestSeedFixesTheResult(t *testing.T) {
	values := alternating(30, 0.1)
	first, again, other := mean(values, 7), mean(values, 7), mean(values, 8)
	if first != again || first == other {
		t.Errorf("seed 7 gave %+v and %+v, and seed 8 gave %+v", first, again, other)
	}
}
