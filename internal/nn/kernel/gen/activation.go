package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// activations holds the constants of Tanh, Gate and Quantize. Its methods make
// the portable functions' roundings in the same order, and so never fuse.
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

func (c activations) tanh(src operand.Op) reg.VecVirtual {
	x, square, t := c.vector(), c.vector(), c.vector()
	asm.VMINPS(src, c.high, x)
	asm.VMAXPS(c.low, x, x)
	asm.VMULPS(x, x, square)
	asm.VADDPS(c.twentySeven, square, t)
	asm.VMULPS(t, x, x)
	asm.VMULPS(c.nine, square, t)
	asm.VADDPS(c.twentySeven, t, t)
	asm.VDIVPS(t, x, x)
	return x
}

func (c activations) gate(src operand.Op) reg.VecVirtual {
	x := c.tanh(src)
	asm.VMULPS(c.half, x, x)
	asm.VADDPS(c.half, x, x)
	return x
}

func (c activations) quantize(x reg.VecVirtual, dst operand.Mem) {
	asm.VMULPS(c.one, x, x)
	asm.VCVTPS2DQ(x, x)
	if c.lanes == panel {
		asm.VPMOVSDB(x, dst)
		return
	}
	t := asm.XMM()
	asm.VEXTRACTI128(operand.U8(1), x, t)
	asm.VPACKSSDW(t, x.AsX(), t)
	asm.VPACKSSWB(t, t, t)
	asm.VMOVQ(t, dst)
}

func squash() {
	function("squashAVX2", "func(dst []int8, src []float32)")
	dst, src, c := base("dst"), base("src"), newActivations(8)
	loop("unit", length("dst"), 8, func() {
		c.quantize(c.tanh(at(src, 0)), at(dst, 0))
		advance(src, 32)
		advance(dst, 8)
	})
	leave()
}

func squashSums() {
	function("squashSumsAVX2", "func(dst []int8, src []int16, unit float32)")
	dst, src, c, unit := base("dst"), base("src"), newActivations(8), asm.YMM()
	asm.VBROADCASTSS(address("unit"), unit)
	loop("sum", length("dst"), 8, func() {
		x := asm.YMM()
		asm.VPMOVSXWD(at(src, 0), x)
		asm.VCVTDQ2PS(x, x)
		asm.VMULPS(unit, x, x)
		c.quantize(c.tanh(x), at(dst, 0))
		advance(src, 16)
		advance(dst, 8)
	})
	leave()
}

func cell(name string, lanes int) {
	function(name, "func(hidden []int8, memory, input, recurred []float32)")
	hidden, memory, input := base("hidden"), base("memory"), base("input")
	recurred, c := base("recurred"), newActivations(lanes)
	third := length("hidden")
	asm.SHLQ(operand.U8(2), third)
	loop("unit", length("hidden"), lanes, func() {
		sum := func(gate int) reg.VecVirtual {
			v := c.vector()
			asm.VMOVUPS(strided{[]reg.Register{input}, third}.at(gate, 0), v)
			asm.VADDPS(strided{[]reg.Register{recurred}, third}.at(gate, 0), v, v)
			return v
		}
		forget, candidate, output, m := c.gate(sum(0)), c.tanh(sum(1)), c.gate(sum(2)), c.vector()
		asm.VMOVUPS(at(memory, 0), m)
		asm.VSUBPS(candidate, m, m)
		asm.VMULPS(forget, m, m)
		asm.VADDPS(candidate, m, m)
		asm.VMOVUPS(m, at(memory, 0))
		asm.VMULPS(output, m, m)
		c.quantize(m, at(hidden, 0))
		advance(input, 4*lanes)
		advance(recurred, 4*lanes)
		advance(memory, 4*lanes)
		advance(hidden, lanes)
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

func greatest() {
	function("greatestAVX2", "func(x []float32) float32")
	x, top, t := base("x"), asm.YMM(), asm.XMM()
	n := length("x")
	asm.VMOVUPS(at(x, -32).Idx(n, 4), top) // the last eight, which the loop may not reach
	loop("unit", n, 8, func() {
		asm.VMAXPS(at(x, 0), top, top)
		advance(x, 32)
	})
	asm.VEXTRACTF128(operand.U8(1), top, t)
	asm.VMAXPS(t, top.AsX(), top.AsX())
	for _, order := range []uint8{0x4e, 0xb1} {
		asm.VPSHUFD(operand.U8(order), top.AsX(), t)
		asm.VMAXPS(t, top.AsX(), top.AsX())
	}
	asm.VZEROUPPER()
	asm.Store(top.AsX(), asm.ReturnIndex(0))
	asm.RET()
}
