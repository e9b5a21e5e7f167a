package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// roundSteps is the steps in a round of multiply's loop. Attention's depthUnit is twice that.
const roundSteps = 4

// multiply is x86's without VNNI. Its tile leaves six registers to products that are yet to be added.
func (m *avx2) multiply(w *writer) {
	first := base("panels")
	m.eachColumn(func() reg.Register { return length("bias") }, 1, func(column reg.Register) {
		dst, row, biased, bias := base("dst"), base("x"), asm.GP32(), floatsAt(base("bias"), column, 2)
		// Only the last keys have a bias, so it pays to look.
		w.scope(func() {
			t := each(asm.VMOVUPS, w.take(1).operands(), bias).update(asm.VORPS, bias[1:])
			asm.XORL(biased, biased)
			asm.VPTEST(t[0], t[0])
			asm.SETNE(biased.As8())
		})
		m.eachTile(w, scalar("rows"), 4, func(rows int) {
			sums, x, columns := tileOf(w, rows, 1), newStrided(row, times("xStride", 2), rows), clone(first)
			depth := scalar("depth")
			multiplyRound(w, sums, x, columns, true)
			asm.SUBQ(operand.U8(2*roundSteps), depth)
			m.repeat(depth, 2*roundSteps, func() { multiplyRound(w, sums, x, columns, false) })

			scale, stride, unbiased := w.take(1), times("dstStride", 4), m.label()
			w.parameter(scale[0], "scale")
			for _, s := range sums {
				each(asm.VCVTDQ2PS, s.operands(), s.operands()).update(asm.VMULPS, scale.operands())
			}
			asm.TESTL(biased, biased)
			asm.JEQ(operand.LabelRef(unbiased))
			for _, s := range sums {
				s.operands().update(asm.VADDPS, bias)
			}
			asm.Label(unbiased)
			for _, s := range sums {
				each(asm.VMOVUPS, floatsAt(dst, column, 2), s.operands())
				asm.ADDQ(stride, dst)
			}
			asm.ADDQ(times("xStride", 2*rows), row)
		})
		asm.ADDQ(times("panelStride", 2), first)
	})
}

// multiplyRound adds the next steps to sums, or begins them. It adds each product as late as the registers
// allow: on AMD's cores, an addition that waits for its product tends to take a multiplier's port.
func multiplyRound(w *writer, sums []value, x strided, columns reg.Register, begins bool) {
	w.scope(func() {
		step, products := w.take(2).operands(), w.take(6).operands()
		// A turn is one step of one row, whose products are in a pair of registers until they are added.
		turns, late := roundSteps*len(sums), len(products)/2
		pair := func(turn int) operands { return products[2*turn%len(products):][:2] }
		sets := func(turn int) bool { return begins && turn < len(sums) }
		for turn := range turns + late {
			if due := turn - late; due >= 0 && !sets(due) {
				sums[due%len(sums)].operands().update(asm.VPADDD, pair(due))
			}
			if turn >= turns {
				continue
			}
			s, r, dst := turn/len(sums), turn%len(sums), pair(turn)
			if r == 0 {
				each(asm.VMOVUPS, step, vectorsAt(at(columns, s*stepBytes), 2))
			}
			if sets(turn) {
				dst = sums[r].operands()
			}
			each(asm.VPMADDWD, dst, each(asm.VBROADCASTSS, dst[1:], operands{x.at(r, 4*s)}), step)
		}
		x.advance(4 * roundSteps)
		advance(columns, roundSteps*stepBytes)
	})
}
