package chart

import (
	"math"
	"strconv"
)

// axis maps round values to positions in the image.
type axis struct {
	step        float64
	first, last int // in steps
	from, to    float64
}

// newAxis covers the values in about six steps of 1, 2 or 5 times a power of ten.
func newAxis(values []float64, from, to float64) axis {
	low, high := math.Inf(1), math.Inf(-1)
	for _, x := range values {
		if finite(x) {
			low, high = min(low, x), max(high, x)
		}
	}
	if low > high {
		low, high = 0, 0
	}
	if high-low <= 1e-9*math.Abs(low) {
		high = low + max(1, math.Abs(low)/10)
	}
	rough := (high - low) / 6
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range [...]float64{1, 2, 5, 10} {
		if factor*step >= rough {
			step *= factor
			break
		}
	}
	return axis{step, int(math.Floor(low / step)), int(math.Ceil(high / step)), from, to}
}

func (a axis) position(x float64) float64 {
	return a.from + (a.to-a.from)*(x/a.step-float64(a.first))/float64(a.last-a.first)
}

// ticks yields the position and the label of each step.
func (a axis) ticks(yield func(float64, string) bool) {
	places := max(0, -int(math.Floor(math.Log10(a.step))))
	for i := a.first; i <= a.last; i++ {
		if x := float64(i) * a.step; !yield(a.position(x), strconv.FormatFloat(x, 'f', places, 64)) {
			return
		}
	}
}
