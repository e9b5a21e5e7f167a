package kernel

import "math"

// Gelu replaces each x by x·Φ(x), within 0.0002.
func Gelu(x []float32) {
	whole := len(x) / Block * Block
	active.gelu(x[:whole])
	geluPortable(x[whole:])
}

func geluPortable(x []float32) {
	for i, v := range x {
		// Φ(-a) is nearly the eighth power of a cubic, whose coefficients are a minimax fit.
		a := min(max(v, -v), 5)
		p := cubic(a, 0.9162751, -0.08683851, -0.04040945, 0.005313625)
		p *= p
		p *= p
		p *= p
		x[i] = max(v, 0) - float32(a*p)
	}
}

func cubic(x, c0, c1, c2, c3 float32) float32 {
	return float32((float32((float32(x*c3)+c2)*x)+c1)*x) + c0
}

// Normalize sets each row of x to the layer norm of itself plus that row of residual.
// len(gain) is a multiple of Panel.
func Normalize(x, residual, gain, bias []float32) {
	require(len(gain)%Panel == 0 && len(bias) == len(gain) && len(x)%len(gain) == 0 && len(residual) >= len(x))
	active.normalize(x, residual, gain, bias, 1/float32(len(gain)))
}

func normalizePortable(x, residual, gain, bias []float32, share float32) {
	for at := 0; at < len(x); at += len(gain) {
		row := x[at:][:len(gain)]
		var sums, squares lanes
		for i := range row {
			row[i] += residual[at+i]
			sums[i%Panel] += row[i]
		}
		mean := float32(sums.total() * share)
		for i, v := range row {
			squares[i%Panel] += float32((v - mean) * (v - mean))
		}
		inverse := 1 / float32(math.Sqrt(float64(float32(squares.total()*share)+1e-12)))
		for i, v := range row {
			row[i] = float32(float32((v-mean)*inverse)*gain[i]) + bias[i]
		}
	}
}

// lanes are partial sums, which fix the order of a sum whatever the width of a vector.
type lanes [Panel]float32

func (l *lanes) total() float32 {
	for half := Panel / 2; half > 0; half /= 2 {
		for i := range half {
			l[i] += l[i+half]
		}
	}
	return l[0]
}

// Shorten rounds x, which is within ±4 million, and holds it within an int16. len(x) is a
// multiple of Panel.
func Shorten(dst []int16, x []float32) {
	require(len(x)%Panel == 0)
	active.shorten(dst[:len(x)], x)
}

func shortenPortable(dst []int16, x []float32) { roundAllPortable(dst, x) }

// Dot returns the sum of a[i]*b[i], which wraps if it overflows. len(a) is a multiple of Block.
func Dot(a, b []int16) int32 {
	require(len(a)%Block == 0)
	return active.dot(a, b[:len(a)])
}

func dotPortable(a, b []int16) (sum int32) {
	for i, v := range a {
		sum += int32(v) * int32(b[i])
	}
	return sum
}

// DotFloats rounds each product, so that no processor fuses it with the sum. len(a) is a multiple of 4.
func DotFloats(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for i := 0; i < len(a); i += 4 {
		x, y := (*[4]float32)(a[i:]), (*[4]float32)(b[i:])
		s0, s1, s2, s3 = s0+float32(x[0]*y[0]), s1+float32(x[1]*y[1]), s2+float32(x[2]*y[2]), s3+float32(x[3]*y[3])
	}
	return s0 + s1 + (s2 + s3)
}
