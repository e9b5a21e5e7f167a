package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile has one body for each number of rows.
func tile() {
	function("tileAVX2", "func(c []float32, cRow int, a []float32, aRow, aCol int, b []float32, bRow, rows, run int)")
	stride := func(name string) reg.Register {
		r := scalar(name)
		asm.SHLQ(operand.U8(2), r)
		return r
	}
	c, a, b, rows, run := base("c"), base("a"), base("b"), scalar("rows"), scalar("run")
	cRow, aRow, aCol, bRow := stride("cRow"), stride("aRow"), stride("aCol"), stride("bRow")
	a3 := asm.GP64()
	asm.LEAQ(at(a, 0).Idx(aRow, 2), a3)
	asm.ADDQ(aRow, a3)
	column := []operand.Mem{
		at(a, 0), at(a, 0).Idx(aRow, 1), at(a, 0).Idx(aRow, 2),
		at(a3, 0), at(a3, 0).Idx(aRow, 1), at(a3, 0).Idx(aRow, 2),
	}
	for n := len(column); n > 0; n-- {
		fewer := fmt.Sprintf("under%d", n)
		asm.CMPQ(rows, operand.U8(n))
		asm.JLT(operand.LabelRef(fewer))
		sums := zeros(2 * n)
		loop(fmt.Sprintf("rows%d", n), run, 1, func() {
			panel := loadAll(b, 2)
			for i := range n {
				t := asm.YMM()
				asm.VBROADCASTSS(column[i], t)
				asm.VFMADD231PS(panel[0], t, sums[2*i])
				asm.VFMADD231PS(panel[1], t, sums[2*i+1])
			}
			asm.ADDQ(aCol, a)
			asm.ADDQ(aCol, a3)
			asm.ADDQ(bRow, b)
		})
		for i := range n {
			asm.VADDPS(at(c, 0), sums[2*i], sums[2*i])
			asm.VADDPS(at(c, 32), sums[2*i+1], sums[2*i+1])
			storeAll(c, sums[2*i:2*i+2])
			asm.ADDQ(cRow, c)
		}
		leave()
		asm.Label(fewer)
	}
	asm.RET()
}

func axpy() {
	function("axpyAVX2", "func(y []float32, alpha float32, x []float32)")
	y, x, alpha := base("y"), base("x"), asm.YMM()
	asm.Load(asm.Param("alpha"), alpha.AsX())
	asm.VBROADCASTSS(alpha.AsX(), alpha)
	loop("unit", length("y"), 16, func() {
		sums := loadAll(y, 2)
		for i, sum := range sums {
			asm.VFMADD231PS(at(x, 32*i), alpha, sum)
		}
		storeAll(y, sums)
		advance(x, 64)
		advance(y, 64)
	})
	leave()
}

func addRows() {
	function("addRowsAVX2", "func(dst *[64]float32, table []float32, rows []int32, width int)")
	dst := scalar("dst")
	sums := loadAll(dst, 8)
	eachRow(4, func(row operand.Mem) {
		for i, sum := range sums {
			asm.VADDPS(row.Offset(32*i), sum, sum)
		}
	})
	storeAll(dst, sums)
	leave()
}

func adam() {
	function("adamAVX2", "func(values, mean, variance, gradient []float32, step *[9]float32)")
	values, mean, variance := base("values"), base("mean"), base("variance")
	gradient, step := base("gradient"), scalar("step")
	fields := make([]reg.VecVirtual, 9)
	for i := range fields {
		fields[i] = asm.YMM()
		asm.VBROADCASTSS(at(step, 4*i), fields[i])
	}
	scale, floor, oldMean, newMean, oldVariance := fields[0], fields[1], fields[2], fields[3], fields[4]
	newVariance, epsilon, keep, rate := fields[5], fields[6], fields[7], fields[8]
	loop("unit", length("gradient"), 8, func() {
		g, m, v := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VMULPS(at(gradient, 0), scale, g)
		asm.VADDPS(floor, g, g)
		asm.VMULPS(at(mean, 0), oldMean, m)
		asm.VFMADD231PS(g, newMean, m)
		asm.VMOVUPS(m, at(mean, 0))
		asm.VMULPS(g, g, g)
		asm.VMULPS(at(variance, 0), oldVariance, v)
		asm.VFMADD231PS(g, newVariance, v)
		asm.VMOVUPS(v, at(variance, 0))
		asm.VSQRTPS(v, v)
		asm.VADDPS(epsilon, v, v)
		asm.VDIVPS(v, m, m)
		asm.VMULPS(at(values, 0), keep, v)
		asm.VFNMADD231PS(m, rate, v)
		asm.VMOVUPS(v, at(values, 0))
		for _, r := range []reg.Register{values, mean, variance, gradient} {
			advance(r, 32)
		}
	})
	leave()
}

func maxPlus() {
	function("maxPlusAVX2", "func(dst, a, b []float32, aStep, bStep, count int)")
	dst, a, b, aStep, bStep := base("dst"), base("a"), base("b"), scalar("aStep"), scalar("bStep")
	loop("lane", length("dst"), 8, func() {
		best, x, y := asm.YMM(), asm.GP64(), asm.GP64()
		asm.MOVQ(a, x)
		asm.MOVQ(b, y)
		asm.VMOVUPS(at(x, 0), best)
		asm.VADDPS(at(y, 0), best, best)
		loop("term", scalar("count"), 1, func() {
			t := asm.YMM()
			asm.VMOVUPS(at(x, 0), t)
			asm.VADDPS(at(y, 0), t, t)
			asm.VMAXPS(t, best, best)
			asm.LEAQ(at(x, 0).Idx(aStep, 4), x)
			asm.LEAQ(at(y, 0).Idx(bStep, 4), y)
		})
		asm.VMOVUPS(best, at(dst, 0))
		for _, r := range []reg.Register{dst, a, b} {
			advance(r, 32)
		}
	})
	leave()
}
