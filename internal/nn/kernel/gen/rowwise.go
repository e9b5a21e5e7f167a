package main

import "math"

const (
	quantizeSignature  = "func(dst []uint8, grids []struct{ zero int32; step float32 }, x, centre, gain, spare []float32)"
	normalizeSignature = "func(x, residual, gain, bias []float32, share float32)"
	softmaxSignature   = "func(dst []int16, scores []float32, width int)"
	geluSignature      = "func(x []float32)"
	shortenSignature   = "func(dst []int16, x []float32)"
	dotSignature       = "func(a, b []int16) int32"

	geluReach = 5
)

// These are coefficients from the constant one up.
var (
	exp2Cubic = []float32{0.99992806, 0.693261, 0.24261189, 0.055171974}
	geluCubic = []float32{0.9162751, -0.08683851, -0.04040945, 0.005313625}
)

// rowwise writes the kernels that are the same for AVX-512 and NEON. Each makes the roundings
// of its portable form, in the same order.
func rowwise(m machine, suffix string) {
	write(m, "quantize"+suffix, quantizeSignature, quantize)
	write(m, "normalize"+suffix, normalizeSignature, normalize)
	write(m, "softmax"+suffix, softmaxSignature, softmax)
	write(m, "gelu"+suffix, geluSignature, gelu)
	write(m, "shorten"+suffix, shortenSignature, shorten)
	write(m, "dot"+suffix, dotSignature, dot)
}

func quantize(w *writer) {
	dst, grids, x := w.base("dst"), w.base("grids"), w.base("x")
	one, levels, least := w.float(1), w.float(1.0/255), w.fill(w.take(1), uint32(w.leastByte()))
	balanced := func(x integer, body func(v value)) {
		centre, gain := w.base("centre"), w.base("gain")
		w.sweep(w.length("gain"), func() {
			body(w.updateFrom(w.updateFrom(w.read(x), subtract, centre), multiply, gain))
		}, x, centre, gain)
	}
	w.repeat(w.length("grids"), 1, func() {
		low, high := w.fill(w.panel(), 0), w.fill(w.panel(), math.Float32bits(1e-20))
		balanced(w.clone(x), func(v value) {
			w.update(low, minimum, v)
			w.update(high, maximum, v)
		})
		low, high = w.reduce(minimum, low), w.reduce(maximum, high)
		step := w.update(w.update(high, subtract, low), multiply, levels)
		inverse := w.set(w.take(1), divide, one, step)
		zero := w.set(low, subtractIntegers, least, w.update(w.update(low, multiply, inverse), toInteger))
		w.storeFirst(grids, 0, zero[0])
		w.storeFirst(grids, 4, step[0])
		w.advance(grids, 8)
		balanced(x, func(v value) {
			w.storeBytes(dst, w.update(w.update(w.update(v, multiply, inverse), toInteger), addIntegers, zero))
			w.advance(dst, panel)
		})
	})
}

func normalize(w *writer) {
	x, residual, width := w.base("x"), w.base("residual"), w.length("gain")
	one, epsilon, share := w.float(1), w.float(1e-12), w.take(1)
	w.parameter(share[0], "share")
	w.repeat(w.length("x"), width, func() {
		sums, squares, p := w.fill(w.panel(), 0), w.fill(w.panel(), 0), w.clone(x)
		w.sweep(w.clone(width), func() {
			v := w.updateFrom(w.read(p), add, residual)
			w.write(p, v)
			w.update(sums, add, v)
		}, p, residual)
		mean := w.update(w.reduce(add, sums), multiply, share)
		p = w.clone(x)
		w.sweep(w.clone(width), func() {
			v := w.update(w.read(p), subtract, mean)
			w.update(squares, add, w.update(v, multiply, v))
		}, p)
		deviation := w.update(w.update(w.update(w.reduce(add, squares), multiply, share), add, epsilon), squareRoot)
		inverse := w.set(deviation, divide, one, deviation)
		gain, bias := w.base("gain"), w.base("bias")
		w.sweep(w.clone(width), func() {
			v := w.update(w.update(w.read(x), subtract, mean), multiply, inverse)
			w.write(x, w.updateFrom(w.updateFrom(v, multiply, gain), add, bias))
		}, x, gain, bias)
	})
}

func softmax(w *writer) {
	dst, scores, width := w.base("dst"), w.base("scores"), w.scalar("width")
	floor, integral := w.float(-60), w.float(3<<22)
	coefficients := w.floats(exp2Cubic...)
	w.repeat(w.length("scores"), width, func() {
		top, p := w.read(scores), w.clone(scores)
		w.sweep(w.clone(width), func() { w.updateFrom(top, maximum, p) }, p)
		top = w.reduce(maximum, top)
		sums := w.fill(w.panel(), 0)
		p = w.clone(scores)
		w.sweep(w.clone(width), func() {
			x := w.update(w.update(w.read(p), subtract, top), maximum, floor)
			// The sum's lowest bits are the nearest integer to x.
			whole := w.set(w.panel(), add, x, integral)
			w.scope(func() { w.update(x, subtract, w.set(w.panel(), subtract, whole, integral)) })
			weight := w.update(w.cubic(x, coefficients), addIntegers, w.update(whole, toExponent))
			w.write(p, weight)
			w.update(sums, add, weight)
		}, p)
		scale := w.set(top, divide, w.fill(top, math.Float32bits(math.MaxInt16)), w.reduce(add, sums))
		w.sweep(w.clone(width), func() {
			w.storeShorts(dst, w.update(w.update(w.read(scores), multiply, scale), toInteger))
			w.advance(dst, 2*panel)
		}, scores)
	})
}

func gelu(w *writer) {
	x, zero, reach, magnitude := w.base("x"), w.float(0), w.float(geluReach), w.fill(w.take(1), math.MaxInt32)
	coefficients := w.floats(geluCubic...)
	w.sweep(w.length("x"), func() {
		v := w.read(x)
		a := w.update(w.set(w.panel(), and, v, magnitude), minimum, reach)
		p := w.cubic(a, coefficients)
		for range 3 {
			w.update(p, multiply, p)
		}
		w.write(x, w.update(w.update(v, maximum, zero), subtract, w.update(p, multiply, a)))
	}, x)
}

func shorten(w *writer) {
	dst, x := w.base("dst"), w.base("x")
	w.sweep(w.length("x"), func() {
		w.storeShorts(dst, w.update(w.read(x), toInteger))
		w.advance(dst, 2*panel)
	}, x)
}

func dot(w *writer) {
	a, b, sums := w.base("a"), w.base("b"), w.fill(w.panel(), 0)
	w.repeat(w.length("a"), 2*panel, func() {
		x, y := w.read(a), w.read(b)
		for i, sum := range sums {
			w.addProducts(sum, x[i], y[i])
		}
		w.advance(a, 4*panel)
		w.advance(b, 4*panel)
	})
	w.returnFirst(w.reduce(addIntegers, sums)[0])
}
