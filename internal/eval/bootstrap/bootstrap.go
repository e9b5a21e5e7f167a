// Package bootstrap tests whether two systems differ, by resampling the
// documents that both were scored on (Koehn 2004; Berg-Kirkpatrick et al. 2012).
package bootstrap

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Resamples is the customary number of resamples.
const Resamples = 10_000

// Statistic scores both systems on the documents with the given indexes, which
// may repeat, and returns their difference in each figure of interest.
type Statistic func(documents []int) []float64

// Result is what the resamples say of one figure.
type Result struct {
	// Difference is the statistic of the corpus as it is.
	Difference float64
	// Low and High bound the middle 95% of the resamples.
	Low, High float64
	// P is the two-sided sign test: twice the share of resamples in which the
	// difference vanishes or changes sides.
	P float64
}

// Paired draws corpora of n documents from the n given, with replacement, and
// returns a result for each figure of the statistic. The seed fixes the draws.
// There must be at least one document and one resample.
func Paired(n, resamples int, seed uint64, statistic Statistic) []Result {
	documents := make([]int, n)
	for i := range documents {
		documents[i] = i
	}
	observed := slices.Clone(statistic(documents))

	random := rand.New(rand.NewPCG(seed, 0))
	samples := make([][]float64, len(observed))
	for range resamples {
		for i := range documents {
			documents[i] = random.IntN(n)
		}
		for figure, difference := range statistic(documents) {
			samples[figure] = append(samples[figure], difference)
		}
	}

	// Resamples of a tiny corpus all agree, though n coin tosses would agree
	// this often by chance.
	leastP := math.Ldexp(2, -n)
	results := make([]Result, len(observed))
	for figure, sample := range samples {
		slices.Sort(sample)
		tail := len(sample) / 40
		results[figure] = Result{
			Difference: observed[figure],
			Low:        sample[tail],
			High:       sample[len(sample)-1-tail],
			P:          min(1, max(signTest(sample), leastP)),
		}
	}
	return results
}

// signTest adds one to the count and to the total, since no number of resamples
// shows that p is zero.
func signTest(differences []float64) float64 {
	const rounding = 1e-9
	atMost, atLeast := 0, 0
	for _, d := range differences {
		if d <= rounding {
			atMost++
		}
		if d >= -rounding {
			atLeast++
		}
	}
	return 2 * float64(min(atMost, atLeast)+1) / float64(len(differences)+1)
}
