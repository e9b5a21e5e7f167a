package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowwise writes what the function of that name does, with the same roundings. One panel is too little work to
// hide the latency of AVX2's arithmetic, so these take two at once, and read their constants from memory.
func (m *avx2) rowwise() {
	write(m, "quantizeAVX2", quantizeSignature, m.quantize)
	write(m, "normalizeAVX2", normalizeSignature, m.normalize)
	write(m, "softmaxAVX2", softmaxSignature, m.softmax)
	write(m, "geluAVX2", geluSignature, m.gelu)
	write(m, "shortenAVX2", shortenSignature, shorten)
	write(m, "dotAVX2", dotSignature, dot)
	write(m, "spreadAVX2", "func(keysSquare, valuesSquare *[256]int16, keys, values []int16, stride int)", m.spread)
}

// columns runs body for every so many columns of width, with the first one in a register.
func (m *avx2) columns(width reg.Register, step int, body func(column reg.Register)) {
	column, label := zero(), m.label()
	asm.Label(label)
	body(column)
	advance(column, step)
	asm.CMPQ(column, width)
	asm.JLT(operand.LabelRef(label))
}

// floatsAt is n vectors of a row, from a column on.
func floatsAt(row, column reg.Register, n int) operands {
	return vectorsAt(at(row, 0).Idx(column, 4), n)
}

// eachPair runs body for every two rows of count floats. It gives the number of floats from the first row to
// the second, or 0 for an odd last row, which is then both.
func (m *avx2) eachPair(count, width reg.Register, body func(apart reg.Register)) {
	m.repeat(count, width, func() {
		apart := zero()
		asm.CMPQ(count, width)
		asm.CMOVQGE(width, apart)
		asm.SUBQ(apart, count)
		body(apart)
	})
}

// pair returns the rows of a pair, whose elements have that size, and moves first past them.
func pair(first, apart, width reg.Register, size uint8) [2]reg.Register {
	rows := [2]reg.Register{clone(first), asm.GP64()}
	asm.LEAQ(at(first, 0).Idx(apart, size), rows[1])
	asm.LEAQ(at(rows[1], 0).Idx(width, size), first)
	return rows
}

// panelsAt is a panel of each row of a pair.
func panelsAt(rows [2]reg.Register, column reg.Register) operands {
	return append(floatsAt(rows[0], column, 2), floatsAt(rows[1], column, 2)...)
}

// fetchPair fetches two panels of the next pair of rows, so that a sweep fetches all of them.
func fetchPair(next, column reg.Register) {
	asm.PREFETCHT0(at(next, 0).Idx(column, 8))
	asm.PREFETCHT0(at(next, 4*panel).Idx(column, 8))
}

// reducePair is reduce for each half of panels, which are those of a pair of rows.
func reducePair(w *writer, op operation, panels value) value {
	a, b := w.reduce(op, panels[:len(panels)/2])[0], w.reduce(op, panels[len(panels)/2:])[0]
	return value{a, b}
}

// overPanels repeats each row's vector for the two of its panel.
func overPanels(v value) operands { return value{v[0], v[0], v[1], v[1]}.operands() }

func (m *avx2) quantize(w *writer) {
	dst, grids, x, width := base("dst"), base("grids"), base("x"), length("gain")
	centre, gain := base("centre"), base("gain")
	// Packing takes the halves of vectors in turn.
	order := operands{table("packedOrder", 0, 4, 1, 5, 2, 6, 3, 7)}
	m.eachPair(length("x"), width, func(apart reg.Register) {
		rows, bytes := pair(x, apart, width, 4), pair(dst, apart, width, 1)
		v, shared := w.take(4).operands(), w.take(4).operands()
		// The balanced rows take turns in spare, a panel at a time.
		spare := base("spare")
		balanced := func(column reg.Register) operands { return vectorsAt(at(spare, 0).Idx(column, 8), 4) }
		lows, highs := w.fill(w.take(2), 0), w.take(2)
		each(asm.VMOVUPS, highs.operands(), m.float(1e-20))
		m.columns(width, panel, func(column reg.Register) {
			each(asm.VMOVUPS, v, panelsAt(rows, column))
			v.update(asm.VSUBPS, each(asm.VMOVUPS, shared[:2], floatsAt(centre, column, 2)))
			v.update(asm.VMULPS, each(asm.VMOVUPS, shared[2:], floatsAt(gain, column, 2)))
			each(asm.VMOVUPS, balanced(column), v)
			for _, ofEach := range []operands{{v[0], v[2]}, {v[1], v[3]}} {
				lows.operands().update(asm.VMINPS, ofEach)
				highs.operands().update(asm.VMAXPS, ofEach)
			}
		})
		low, step := reducePair(w, minimum, lows), reducePair(w, maximum, highs)
		w.update(step, subtract, low).operands().update(asm.VMULPS, m.float(1.0/255))
		inverse := w.take(2)
		each(asm.VMOVUPS, inverse.operands(), m.float(1)).update(asm.VDIVPS, step.operands())
		w.update(w.update(low, multiply, inverse), toInteger)
		zero := w.set(low, subtractIntegers, w.fill(w.take(1), 0), low)
		for r := range rows {
			w.storeFirst(grids, 0, zero[r])
			w.storeFirst(grids, 4, step[r])
			// An odd last row has one grid.
			next := asm.GP64()
			asm.LEAQ(at(grids, 8), next)
			asm.TESTQ(apart, apart)
			asm.CMOVQNE(next, grids)
		}
		zeros := zero.operands().update(asm.VPACKSSDW, zero.operands())
		inOrder := each(asm.VMOVUPS, shared[:1], order)
		m.columns(width, panel, func(column reg.Register) {
			fetchPair(x, column)
			each(asm.VCVTPS2DQ, v, each(asm.VMULPS, v, overPanels(inverse), balanced(column)))
			operands{v[0], v[2]}.update(asm.VPACKSSDW, operands{v[1], v[3]}).update(asm.VPADDSW, zeros)
			each(asm.VPERMD, v[:1], inOrder, v[:1].update(asm.VPACKUSWB, v[2:]))
			storeHalves(v[0], at(bytes[0], 0).Idx(column, 1), at(bytes[1], 0).Idx(column, 1))
		})
	})
}

func (m *avx2) normalize(w *writer) {
	x, residual, width, gain, bias := base("x"), base("residual"), length("gain"), base("gain"), base("bias")
	share := w.take(1)
	w.parameter(share[0], "share")
	m.eachPair(length("x"), width, func(apart reg.Register) {
		rows, residuals := pair(x, apart, width, 4), pair(residual, apart, width, 4)
		v, sums, squares := w.take(4).operands(), w.fill(w.take(4), 0), w.fill(w.take(4), 0)
		m.columns(width, panel, func(column reg.Register) {
			each(asm.VMOVUPS, v, panelsAt(rows, column)).update(asm.VADDPS, panelsAt(residuals, column))
			each(asm.VMOVUPS, panelsAt(rows, column), v)
			sums.operands().update(asm.VADDPS, v)
		})
		mean := overPanels(w.update(reducePair(w, add, sums), multiply, share))
		centred := func(column reg.Register) operands {
			return each(asm.VMOVUPS, v, panelsAt(rows, column)).update(asm.VSUBPS, mean)
		}
		m.columns(width, panel, func(column reg.Register) {
			fetchPair(x, column)
			squares.operands().update(asm.VADDPS, centred(column).update(asm.VMULPS, v))
		})
		deviation, inverse := w.update(reducePair(w, add, squares), multiply, share), value{squares[1], squares[3]}
		deviation.operands().update(asm.VADDPS, m.float(1e-12))
		each(asm.VMOVUPS, inverse.operands(), m.float(1)).update(asm.VDIVPS, w.update(deviation, squareRoot).operands())
		m.columns(width, panel, func(column reg.Register) {
			fetchPair(residual, column)
			centred(column).update(asm.VMULPS, overPanels(inverse))
			v.update(asm.VMULPS, floatsAt(gain, column, 2)).update(asm.VADDPS, floatsAt(bias, column, 2))
			each(asm.VMOVUPS, panelsAt(rows, column), v)
		})
	})
}

// softmax makes each of its passes over all the rows, so that none waits for a row's greatest score or its
// sum. Between passes, these are kept at the start of the row's place in dst.
func (m *avx2) softmax(w *writer) {
	width := scalar("width")
	pass := func(body func(scores, dst reg.Register, kept operands)) {
		scores, dst := base("scores"), base("dst")
		m.repeat(length("scores"), width, func() {
			w.scope(func() { body(scores, dst, vectorsAt(at(dst, 0), 1)) })
			asm.LEAQ(at(scores, 0).Idx(width, 4), scores)
			asm.LEAQ(at(dst, 0).Idx(width, 2), dst)
		})
	}
	pass(func(scores, _ reg.Register, kept operands) {
		tops := w.take(4)
		each(asm.VMOVUPS, tops.operands(), m.float(-math.MaxFloat32))
		m.columns(width, 2*panel, func(column reg.Register) {
			tops.operands().update(asm.VMAXPS, floatsAt(scores, column, 4))
		})
		each(asm.VMOVUPS, kept, w.reduce(maximum, tops).operands().update(asm.VXORPS, m.bits(1<<31)))
	})
	one := each(asm.VMOVUPS, w.take(1).operands(), m.float(1))
	pass(func(scores, _ reg.Register, kept operands) {
		minusTop, sums := each(asm.VMOVUPS, w.take(1).operands(), kept), w.fill(w.take(2), 0)
		w.scope(func() {
			x, whole, p := w.take(4).operands(), w.take(4).operands(), w.take(4).operands()
			m.columns(width, 2*panel, func(column reg.Register) {
				each(asm.VADDPS, x, minusTop, floatsAt(scores, column, 4)).update(asm.VMAXPS, m.float(-60))
				each(asm.VADDPS, whole, x, m.float(3<<22))
				x.update(asm.VSUBPS, each(asm.VSUBPS, p, whole, m.float(3<<22)))
				each(asm.VMULPS, p, x, m.float(exp2Cubic[3]))
				whole.update(asm.VPSLLD, operands{operand.U8(23)})
				p.update(asm.VADDPS, m.float(exp2Cubic[2])).update(asm.VMULPS, x)
				p.update(asm.VADDPS, m.float(exp2Cubic[1])).update(asm.VMULPS, x)
				// The adders are the busiest, and a multiplier can add to p times one.
				each(asm.VFMADD213PS, p, one, m.float(exp2Cubic[0])).update(asm.VPADDD, whole)
				each(asm.VMOVUPS, floatsAt(scores, column, 4), p)
				sums.operands().update(asm.VADDPS, p[:2]).update(asm.VADDPS, p[2:])
			})
		})
		scale := each(asm.VMOVUPS, minusTop, m.float(math.MaxInt16))
		each(asm.VMOVUPS, kept, scale.update(asm.VDIVPS, w.reduce(add, sums).operands()))
	})
	pass(func(scores, dst reg.Register, kept operands) {
		scale, v := each(asm.VMOVUPS, w.take(1).operands(), kept), w.take(4).operands()
		m.columns(width, 2*panel, func(column reg.Register) {
			each(asm.VCVTPS2DQ, v, each(asm.VMULPS, v, scale, floatsAt(scores, column, 4)))
			packed := operands{v[0], v[2]}.update(asm.VPACKSSDW, operands{v[1], v[3]})
			each(asm.VMOVUPS, vectorsAt(at(dst, 0).Idx(column, 2), 2), packed.update(asm.VPERMQ, operands{operand.U8(0xd8)}))
		})
	})
}

// gelu compares floats as integers, which leaves the multipliers to multiply. Each result is a long chain of
// operations, so it takes four panels at once, and reads them twice.
func (m *avx2) gelu(w *writer) {
	x, a, p := base("x"), w.take(8).operands(), w.take(8).operands()
	v := vectorsAt(at(x, 0), len(a))
	// The last vector is the last to read the constants that its own register holds.
	last := a[len(a)-1:]
	m.repeat(length("x"), 4*panel, func() {
		each(asm.VANDPS, a, each(asm.VMOVUPS, last, m.bits(math.MaxInt32)), v).update(asm.VPMINSD, m.float(geluReach))
		each(asm.VMULPS, p, a, m.float(geluCubic[3])).update(asm.VADDPS, m.float(geluCubic[2]))
		p.update(asm.VMULPS, a).update(asm.VADDPS, m.float(geluCubic[1]))
		p.update(asm.VMULPS, a).update(asm.VADDPS, m.float(geluCubic[0]))
		for range 3 {
			p.update(asm.VMULPS, p)
		}
		p.update(asm.VMULPS, a)
		each(asm.VMOVUPS, v, each(asm.VPMAXSD, a, last.update(asm.VXORPS, last), v).update(asm.VSUBPS, p))
		for line := range 4 {
			asm.PREFETCHT0(at(x, 1024+64*line))
		}
		advance(x, 16*panel)
	})
}

// spread transposes the keys' pairs of channels, and interleaves the values' pairs of tokens.
func (m *avx2) spread(w *writer) {
	stride, a, b := times("stride", 2), w.take(4).operands(), w.take(4).operands()
	// next reads the next so many tokens.
	next := func(dst operands, from reg.Register) {
		for _, d := range dst {
			asm.VMOVUPS(at(from, 0), d)
			asm.ADDQ(stride, from)
		}
	}
	keys, square := base("keys"), scalar("keysSquare")
	for token := 0; token < panel; token += 4 {
		next(a, keys)
		each(asm.VPUNPCKLDQ, b[:2], operands{a[0], a[2]}, operands{a[1], a[3]})
		each(asm.VPUNPCKHDQ, b[2:], operands{a[0], a[2]}, operands{a[1], a[3]})
		each(asm.VPUNPCKLQDQ, operands{a[0], a[2]}, operands{b[0], b[2]}, operands{b[1], b[3]})
		each(asm.VPUNPCKHQDQ, operands{a[1], a[3]}, operands{b[0], b[2]}, operands{b[1], b[3]})
		for step, v := range a {
			storeHalves(v, at(square, step*stepBytes+4*token), at(square, (step+4)*stepBytes+4*token))
		}
	}
	values, square := base("values"), scalar("valuesSquare")
	for step := range panel / 2 {
		next(a[:2], values)
		each(asm.VPUNPCKLWD, b[:1], a[:1], a[1:])
		each(asm.VPUNPCKHWD, b[1:2], a[:1], a[1:])
		for i, v := range b[:2] {
			storeHalves(v, at(square, step*stepBytes+16*i), at(square, step*stepBytes+16*i+32))
		}
	}
}
