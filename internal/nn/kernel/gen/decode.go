package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// argmax needs eight scores. Only their number decides its branches.
func argmax() {
	function("argmaxAVX2", "func(x []float32) int")
	x, top, t := base("x"), asm.YMM(), asm.YMM()
	n, next := length("x"), base("x")
	asm.VMOVUPS(at(x, -32).Idx(n, 4), top) // the last eight, which the loop may not reach
	loop("greatest", n, 8, func() {
		asm.VMAXPS(at(next, 0), top, top)
		advance(next, 32)
	})
	asm.VPERM2F128(operand.U8(1), top, top, t)
	asm.VMAXPS(t, top, top)
	for _, order := range []uint8{0x4e, 0xb1} {
		asm.VPSHUFD(operand.U8(order), top, t)
		asm.VMAXPS(t, top, top)
	}
	best, i := zero(), length("x")
	match := func() {
		mask, lane := asm.GP64(), asm.GP64()
		asm.VCMPPS(operand.U8(0), at(x, 0).Idx(i, 4), top, t)
		asm.VMOVMSKPS(t, mask.As32())
		asm.TZCNTQ(mask, lane) // Without BMI this is BSF, which gives the same of any mask but 0.
		asm.LEAQ(at(i, 0).Idx(lane, 1), lane)
		asm.TESTQ(mask, mask)
		asm.CMOVQNE(lane, best)
	}
	loop("place", i, 8, match)
	asm.XORQ(i, i)
	match()
	asm.Store(best, asm.ReturnIndex(0))
	leave()
}

func dotRows() {
	function("dotRowsAVX2", "func(dst, query, row []float32, step int)")
	dst, query, row, step, width := base("dst"), base("query"), base("row"), scalar("step"), length("query")
	loop("row", length("dst"), 1, func() {
		sum, t, i := asm.XMM(), asm.XMM(), zero()
		asm.VXORPS(sum, sum, sum)
		loop("four", clone(width), 4, func() {
			asm.VMOVUPS(at(query, 0).Idx(i, 1), t)
			asm.VMULPS(at(row, 0).Idx(i, 1), t, t)
			asm.VADDPS(t, sum, sum)
			advance(i, 16)
		})
		for _, order := range []uint8{0xb1, 0x4e} {
			asm.VPSHUFD(operand.U8(order), sum, t)
			asm.VADDPS(t, sum, sum)
		}
		asm.VMOVSS(sum, at(dst, 0))
		advance(dst, 4)
		asm.LEAQ(at(row, 0).Idx(step, 4), row)
	})
	asm.RET()
}

// exps makes the roundings of Exp, and like it keeps what is no number.
func exps() {
	const halvings, notLess = 8, operand.U8(5)
	function("expsAVX2", "func(scores []float32, top float32)")
	scores, top := base("scores"), asm.YMM()
	asm.VBROADCASTSS(address("top"), top)
	float := func(x float32) operand.Op { return splat(math.Float32bits(x)) }
	low, halved, six, half, one := float(-20), float(1.0/(1<<halvings)), float(6), float(0.5), float(1)
	loop("unit", length("scores"), 8, func() {
		x, y, kept := loadAll(scores, 1)[0], asm.YMM(), asm.YMM()
		asm.VSUBPS(top, x, x)
		asm.VCMPPS(notLess, low, x, kept)
		asm.VMAXPS(x, low, x)
		asm.VMULPS(halved, x, x)
		asm.VDIVPS(six, x, y)
		asm.VADDPS(half, y, y)
		for range 2 {
			asm.VMULPS(x, y, y)
			asm.VADDPS(one, y, y)
		}
		for range halvings {
			asm.VMULPS(y, y, y)
		}
		asm.VANDPS(kept, y, y)
		asm.VMOVUPS(y, at(scores, 0))
		advance(scores, 32)
	})
	leave()
}
