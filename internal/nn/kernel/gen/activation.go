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

func (c activations) quantize(x []reg.VecVirtual, dst reg.Register) {
	for i, x := range x {
		asm.VMULPS(c.one, x, x)
		if asm.VCVTPS2DQ(x, x); c.lanes == panel {
			asm.VPMOVSDB(x, at(dst, i*c.lanes))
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
		asm.VMOVDQU(t, at(dst, 0))
		asm.VPUNPCKHDQ(high, low, t)
		asm.VMOVDQU(t, at(dst, 16))
	}
	advance(dst, ways*c.lanes)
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

// cell squashes all the gates first. The short chains of that loop keep the divider busy.
func cell(name string, lanes int) {
	function(name, "func(hidden []int8, memory, input, recurred, next []float32)")
	input, gates, next, c, size := base("input"), base("recurred"), base("next"), newActivations(lanes), 4*lanes
	loop("gate", length("recurred"), ways*lanes, func() {
		for line := 0; line < ways*size; line += 64 {
			asm.PREFETCHT0(at(next, line))
		}
		advance(next, ways*size)
		for i, x := range c.tanh(c.each(func(i int, x reg.VecVirtual) {
			asm.VMOVUPS(at(input, i*size), x)
			asm.VADDPS(at(gates, i*size), x, x)
		})) {
			asm.VMOVUPS(x, at(gates, i*size))
		}
		advance(input, ways*size)
		advance(gates, ways*size)
	})
	hidden, memory, third := base("hidden"), base("memory"), length("hidden")
	asm.SHLQ(operand.U8(2), third)
	squashed := strided{[]reg.Register{base("recurred")}, third}
	gate := func(which, i int, x reg.VecVirtual) {
		// Halving is exact, so fusing it changes no rounding.
		asm.VMOVUPS(squashed.at(which, i*size), x)
		asm.VFMADD213PS(c.half, c.half, x)
	}
	loop("unit", length("hidden"), ways*lanes, func() {
		c.quantize(c.each(func(i int, x reg.VecVirtual) {
			m, candidate := c.vector(), squashed.at(1, i*size)
			gate(0, i, x)
			asm.VMOVUPS(at(memory, i*size), m)
			asm.VSUBPS(candidate, m, m)
			asm.VMULPS(x, m, m)
			asm.VADDPS(candidate, m, m)
			asm.VMOVUPS(m, at(memory, i*size))
			gate(2, i, x)
			asm.VMULPS(m, x, x)
		}), hidden)
		squashed.advance(ways * size)
		advance(memory, ways*size)
	})
	leave()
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
