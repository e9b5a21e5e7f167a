package maxent

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Feature 0 is always active. It is positive 1 time in 4, and with feature 1 three times.
func twoCells() *Sample {
	s := new(Sample)
	for i := range 400 {
		s.Add([]int32{0}, i%4 == 0)
		s.Add([]int32{0, 1}, i%4 != 0)
	}
	return s
}

func fit(t *testing.T, s *Sample, mean []float64, variance float64, jobs int) []float64 {
	t.Helper()
	weights, err := Fit(t.Context(), s, mean, Settings{Variance: variance, Iterations: 200}, jobs)
	if err != nil {
		t.Fatal(err)
	}
	return weights
}

func TestAWeakPriorGivesTheObservedOdds(t *testing.T) {
	w := fit(t, twoCells(), []float64{0, 0, 7}, 1e6, 1)
	for i, want := range []float64{-math.Log(3), 2 * math.Log(3), 7} {
		if math.Abs(w[i]-want) > 1e-3 {
			t.Errorf("weight %d is %.4f, want %.4f", i, w[i], want)
		}
	}
}

// With one positive instance, the optimum has w / variance = 1 - sigmoid(w).
func TestThePriorHoldsASeparatingWeight(t *testing.T) {
	s := new(Sample)
	s.Add([]int32{0}, true)
	for _, variance := range []float64{0.5, 1000} {
		w := fit(t, s, []float64{0}, variance, 1)[0]
		if got := w * (1 + math.Exp(w)); math.Abs(got/variance-1) > 0.01 {
			t.Errorf("the weight %.3f is the optimum for a variance of %g, not %g", w, got, variance)
		}
	}
}

func TestCoresDoNotChangeTheResult(t *testing.T) {
	s, random := new(Sample), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a, b := random.Int32N(10), 10+random.Int32N(10)
		s.Add([]int32{a, b}, random.Int32N(20) < a+b-10)
	}
	one, five := fit(t, s, make([]float64, 20), 10, 1), fit(t, s, make([]float64, 20), 10, 5)
	if !slices.Equal(one, five) {
		t.Errorf("one core gave %v, and five %v", one, five)
	}
}

func TestRenumberDropsFeatures(t *testing.T) {
	s := twoCells()
	s.Renumber([]int32{-1, 0})
	if w := fit(t, s, []float64{0}, 1e6, 1)[0]; math.Abs(w-math.Log(3)) > 1e-3 {
		t.Errorf("got %.4f, want the log of 3", w)
	}
}

func TestFailures(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Fit(ctx, twoCells(), []float64{0, 0}, Settings{Variance: 1, Iterations: 9}, 1)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after an interruption: %v", err)
	}
	for _, s := range []Settings{{0, 9}, {math.NaN(), 9}, {1, 0}} {
		if _, err := Fit(t.Context(), twoCells(), []float64{0, 0}, s, 1); err == nil {
			t.Errorf("%v was taken", s)
		}
	}
}
