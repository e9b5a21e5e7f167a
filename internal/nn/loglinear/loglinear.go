// Package loglinear chooses among options by the weights of their named features. Its files are text, with a
// feature's name, a tab and a weight on each line.
package loglinear

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Weights gives 0 for a feature that it lacks.
type Weights map[string]float64

// MustParse reads a file that is part of the program.
func MustParse(file string) Weights {
	w := Weights{}
	for line := range strings.Lines(file) {
		name, number, _ := strings.Cut(strings.TrimSpace(line), "\t")
		weight, err := strconv.ParseFloat(number, 64)
		if err != nil {
			panic(fmt.Sprintf("loglinear: %q is no weight", line))
		}
		w[name] = weight
	}
	return w
}

// File has the weights to two places, less those that are then zero.
func (w Weights) File() []byte {
	var file []byte
	for _, name := range slices.Sorted(maps.Keys(w)) {
		if math.Abs(w[name]) >= 0.005 {
			file = fmt.Appendf(file, "%s\t%.2f\n", name, w[name])
		}
	}
	return file
}

// Score is the sum of the features' weights.
func (w Weights) Score(features []string) (sum float64) {
	for _, f := range features {
		sum += w[f]
	}
	return sum
}

// Probabilities returns the softmax of the options' scores.
func (w Weights) Probabilities(options [][]string) []float64 {
	scores := make([]float64, len(options))
	for i, features := range options {
		scores[i] = w.Score(features)
	}
	return Softmax(scores)
}

// Softmax works in place, on a list that is not empty.
func Softmax(scores []float64) []float64 {
	most, sum := slices.Max(scores), 0.0
	for i := range scores {
		scores[i] = math.Exp(scores[i] - most)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return scores
}

// Bin names a feature by how many of the rising bounds the value reaches.
func Bin[T int | float64](name string, value T, bounds ...T) string {
	n := 0
	for n < len(bounds) && value >= bounds[n] {
		n++
	}
	return name + "=" + strconv.Itoa(n)
}
