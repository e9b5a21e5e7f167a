package kernel

import "slices"

// Argmax returns the index of the first of the greatest scores.
func Argmax(scores []float32) int { return argmax(scores) }

func argmaxPortable(scores []float32) int {
	best := 0
	for i, s := range scores {
		if s > scores[best] {
			best = i
		}
	}
	return best
}

// DotRows sets each dst[i] to the DotFloats of query and the row of table that starts at first + i*step.
func DotRows(dst, query, table []float32, first, step int) {
	if len(dst) > 0 {
		last := first + (len(dst)-1)*step
		require(len(query)%4 == 0 && min(first, last) >= 0 && max(first, last)+len(query) <= len(table))
		dotRows(dst, query, table, first, step)
	}
}

func dotRowsPortable(dst, query, table []float32, first, step int) {
	for i := range dst {
		dst[i] = DotFloats(query, table[first+i*step:])
	}
}

const (
	// Exp takes no exponent to be further from 0 than widestExponent.
	widestExponent = 20
	// Exp is a polynomial of the exponent halved so many times, which it then squares as often.
	halvings = 8
)

// Exp is within 0.1% of math.Exp, whose last bit differs between processors, from -20 to 20.
// Beyond those it is constant.
func Exp(x float32) float32 {
	x = max(-widestExponent, min(x, widestExponent)) / (1 << halvings)
	y := 1 + float32(x*(1+float32(x*(0.5+x/6))))
	for range halvings {
		y = float32(y * y)
	}
	return y
}

// SumExp adds up, in order, the Exp of how far each score is below top, which is the greatest. It leaves
// out those that would add nothing to a float32 of 1. It overwrites scores, and uses their spare capacity.
func SumExp(scores []float32, top float32) (total float32) {
	padded := slices.Grow(scores, Lanes-1)[:roundUp(len(scores), Lanes)]
	exps(padded, top)
	for _, term := range padded[:len(scores)] {
		total += term
	}
	return total
}

func expsPortable(scores []float32, top float32) {
	for i, score := range scores {
		if gap := score - top; gap < -widestExponent {
			scores[i] = 0
		} else {
			scores[i] = Exp(gap)
		}
	}
}
