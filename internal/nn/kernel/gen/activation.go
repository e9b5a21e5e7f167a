package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// activations holds the constants of Tanh, Gate and Quantize. Its methods make
// the portable functions' roundings in the same order.
type activations struct {
	lanes                                   int
	low, high, nine, twentySeven, half, one reg.VecVirtual
}

func newActivations(lanes int) activations {
	c := activations{lanes: lanes}
	f := func(x float32) reg.VecVirtual {
		v := c.vector()
		asm.VBROADCASTSS(splat(math.Float32bits(x)).AsX(), v)
		return v
	}
	return activations{lanes, f(-3), f(3), f(9), f(27), f(0.5), f(127)}
}

func (c activations) vector() reg.VecVirtual {
	if c.lanes == panel {
		return asm.ZMM()
	}
	return asm.YMM()
}

// ways is the number of vectors that go through each step together. One alone would leave the
// processor waiting for its divisions.
const ways = 4

// each returns ways vectors, which body sets.
func (c activations) each(body func(i int, x reg.VecVirtual)) []reg.VecVirtual {
	x := make([]reg.VecVirtual, ways)
	for i := range x {
		x[i] = c.vector()
		body(i, x[i])
	}
	return x
}

func (c activations) tanh(x []reg.VecVirtual) []reg.VecVirtual {
	for _, x := range x {
		// As integers, floats of one sign are in order of size, and more ports can compare those.
		asm.VPMINSD(c.high, x, x)
		asm.VPMINUD(c.low, x, x)
	}
	squares := c.each(func(i int, square reg.VecVirtual) { asm.VMULPS(x[i], x[i], square) })
	for i, square := range squares {
		t := c.vector()
		asm.VADDPS(c.twentySeven, square, t)
		asm.VMULPS(c.nine, square, square)
		asm.VMULPS(t, x[i], x[i])
	}
	for _, square := range squares {
		asm.VADDPS(c.twentySeven, square, square)
	}
	for i, x := range x {
		asm.VDIVPS(squares[i], x, x)
	}
	return x
}

// quantize stores the same bytes at each of dsts, and advances those.
func (c activations) quantize(x []reg.VecVirtual, dsts ...reg.Register) {
	store := func(instruction func(...operand.Op), v operand.Op, offset int) {
		for _, dst := range dsts {
			instruction(v, at(dst, offset))
		}
	}
	for i, x := range x {
		asm.VMULPS(c.one, x, x)
		if asm.VCVTPS2DQ(x, x); c.lanes == panel {
			store(asm.VPMOVSDB, x, i*c.lanes)
		}
	}
	if c.lanes != panel {
		// Packing leaves each vector's first four bytes in the low half, and its last four in the high one.
		low, high, t := x[0].AsX(), asm.XMM(), asm.XMM()
		asm.VPACKSSDW(x[1], x[0], x[0])
		asm.VPACKSSDW(x[3], x[2], x[2])
		asm.VPACKSSWB(x[2], x[0], x[0])
		asm.VEXTRACTI128(operand.U8(1), x[0], high)
		asm.VPUNPCKLDQ(high, low, t)
		store(asm.VMOVUPS, t, 0)
		asm.VPUNPCKHDQ(high, low, t)
		store(asm.VMOVUPS, t, 16)
	}
	for _, dst := range dsts {
		advance(dst, ways*c.lanes)
	}
}

func squash() {
	function("squashAVX2", "func(dst []int8, src []float32)")
	dst, src, c := base("dst"), base("src"), newActivations(8)
	loop("unit", length("dst"), ways*8, func() {
		c.quantize(c.tanh(loadAll(src, ways)), dst)
		advance(src, ways*32)
	})
	leave()
}

func squashSums() {
	function("squashSumsAVX2", "func(dst []int8, src []int16, unit float32)")
	dst, src, c, unit := base("dst"), base("src"), newActivations(8), asm.YMM()
	asm.VBROADCASTSS(address("unit"), unit)
	loop("sum", length("dst"), ways*8, func() {
		c.quantize(c.tanh(c.each(func(i int, x reg.VecVirtual) {
			asm.VPMOVSXWD(at(src, 16*i), x)
			asm.VCVTDQ2PS(x, x)
			asm.VMULPS(unit, x, x)
		})), dst)
		advance(src, ways*16)
	})
	leave()
}

// sliceBytes is the size of a slice's header.
const sliceBytes = 24

// cells squashes all the gates of a sequence first. The short chains of that loop keep the divider busy, while the
// next sequence's input and this one's output are fetched.
func cells(name string, lanes int) {
	function(name, "func(state []int8, memory, recurred []float32, inputs [][]float32, outputs [][]int8, width int)")
	c, size := newActivations(lanes), 4*lanes
	state, memory, recurred := base("state"), base("memory"), base("recurred")
	inputs, outputs, left := base("inputs"), base("outputs"), length("inputs")
	loop("sequence", left, 1, func() {
		input, next, gates := asm.GP64(), asm.GP64(), clone(recurred)
		asm.MOVQ(at(inputs, 0), input)
		asm.MOVQ(input, next)
		asm.TESTQ(left, left)
		asm.JEQ(operand.LabelRef("last"))
		asm.MOVQ(at(inputs, sliceBytes), next)
		asm.Label("last")
		ahead := asm.GP64()
		asm.MOVQ(at(outputs, 0), ahead)
		loop("line", scalar("width"), 64, func() {
			asm.PREFETCHT0(at(ahead, 0))
			advance(ahead, 64)
		})
		loop("gate", times("width", 3), ways*lanes, func() {
			for line := 0; line < ways*size; line += 64 {
				asm.PREFETCHT0(at(next, line))
			}
			for i, x := range c.tanh(c.each(func(i int, x reg.VecVirtual) {
				asm.VMOVUPS(at(input, i*size), x)
				asm.VADDPS(at(gates, i*size), x, x)
			})) {
				asm.VMOVUPS(x, at(gates, i*size))
			}
			for _, r := range []reg.Register{next, input, gates} {
				advance(r, ways*size)
			}
		})
		output, squashed := asm.GP64(), strided{[]reg.Register{recurred}, times("width", 4)}
		asm.MOVQ(at(outputs, 0), output)
		loop("unit", scalar("width"), ways*lanes, func() {
			c.quantize(c.hidden(squashed, memory), state, output)
			squashed.advance(ways * size)
			advance(memory, ways*size)
		})
		asm.MOVQ(gates, recurred)
		advance(inputs, sliceBytes)
		advance(outputs, sliceBytes)
	})
	leave()
}

// hidden updates some units' memory by their squashed gates, and returns what they give out.
func (c activations) hidden(squashed strided, memory reg.Register) []reg.VecVirtual {
	return c.each(func(i int, x reg.VecVirtual) {
		offset := 4 * c.lanes * i
		gate := func(which int) {
			// Halving is exact, so fusing it changes no rounding.
			asm.VMOVUPS(squashed.at(which, offset), x)
			asm.VFMADD213PS(c.half, c.half, x)
		}
		m, candidate := c.vector(), squashed.at(1, offset)
		gate(0)
		asm.VMOVUPS(at(memory, offset), m)
		asm.VSUBPS(candidate, m, m)
		asm.VMULPS(x, m, m)
		asm.VADDPS(candidate, m, m)
		asm.VMOVUPS(m, at(memory, offset))
		gate(2)
		asm.VMULPS(m, x, x)
	})
}

func halve() {
	function("halveAVX2", "func(dst, src []int8)")
	dst, src, signs, low := base("dst"), base("src"), splat(0x80808080), splat(0x7f7f7f7f)
	loop("unit", length("src"), 32, func() {
		t := asm.YMM()
		asm.VPXOR(at(src, 0), signs, t)
		asm.VPSRLW(operand.U8(1), t, t)
		asm.VPAND(low, t, t)
		asm.VMOVDQU(t, at(dst, 0))
		advance(src, 32)
		advance(dst, 32)
	})
	leave()
}

func round() {
	function("roundAVX2", "func(dst []int16, src []float32)")
	dst, src := base("dst"), base("src")
	loop("unit", length("src"), 8, func() {
		x, t := asm.YMM(), asm.XMM()
		asm.VCVTPS2DQ(at(src, 0), x)
		asm.VEXTRACTI128(operand.U8(1), x, t)
		asm.VPACKSSDW(t, x.AsX(), t)
		asm.VMOVDQU(t, at(dst, 0))
		advance(src, 32)
		advance(dst, 16)
	})
	leave()
}
