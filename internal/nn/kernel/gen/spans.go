package main

import (
	"slices"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// span is the inputs whose products are added in 16 bits. The kernel's spans.go says when they may be.
const span = 64

func vectors(n int) []reg.VecVirtual {
	v := make([]reg.VecVirtual, n)
	for i := range v {
		v[i] = asm.YMM()
	}
	return v
}

// alignedLocal is so many bytes of the stack, of which no vector straddles two cache lines.
func alignedLocal(bytes int) reg.Register {
	r := asm.GP64()
	asm.LEAQ(asm.AllocLocal(bytes+32).Offset(31), r)
	asm.ANDQ(operand.I8(-32), r)
	return r
}

// bySpans takes the next two vectors or the next one, if their energies let it. Otherwise it falls through.
// last is where the last vector starts.
func (a *affineWriter) bySpans(dots []reg.VecVirtual, energy, last reg.Register) {
	limit := clone(a.o)
	asm.SHRQ(operand.U8(6), limit)
	asm.MOVWQZX(at(base("limits"), 0).Idx(limit, 2), limit)
	advance(energy, 2)
	asm.CMPW(at(energy, -2), limit.(reg.GP).As16())
	asm.JHI(operand.LabelRef("groups"))
	asm.CMPQ(a.x, last)
	asm.JEQ(operand.LabelRef("alone"))
	asm.CMPW(at(energy, 0), limit.(reg.GP).As16())
	asm.JHI(operand.LabelRef("alone"))
	advance(energy, 2)
	both := [][]reg.VecVirtual{vectors(4), vectors(4)}
	asm.Label("half")
	a.spanProducts("both", both)
	a.rescale(both)
	asm.XORQ(operand.U8(32), a.o)
	asm.TESTQ(operand.U32(32), a.o)
	asm.JNE(operand.LabelRef("half"))
	a.pass(2)

	asm.Label("alone")
	a.spanProducts("one", [][]reg.VecVirtual{dots})
	asm.JMP(operand.LabelRef("rescale"))
	asm.Label("groups")
}

// spanProducts is dotProducts with one widening for each span, for the outputs from a.o on and a vector for each
// row of dots. The 16-bit sums take the registers, so the wide ones wait in memory.
func (a *affineWriter) spanProducts(label string, dots [][]reg.VecVirtual) {
	block, within := clone(a.o), clone(a.o)
	asm.ANDQ(operand.I8(-64), block)
	asm.ANDQ(operand.U8(63), within)
	weights, starts := a.weights(block), scalar("in")
	asm.IMULQ(block, starts)
	asm.SHRQ(operand.U8(4), starts) // two int16s for each span of each output
	asm.ADDQ(base("starts"), starts)
	asm.LEAQ(at(weights, 0).Idx(within, 4), weights)
	asm.LEAQ(at(starts, 0).Idx(within, 4), starts)
	x, before := clone(a.x), base("centres")
	asm.LEAQ(at(before, 0).Idx(a.o, 4), before)
	// apart is the bytes between the rows of before, which share their centres.
	in, left, apart := scalar("in"), scalar("in"), zero()
	asm.JMP(operand.LabelRef(label + "_first"))
	asm.Label(label + "_next")
	storeAll(a.widened, slices.Concat(dots...))
	asm.MOVQ(a.widened, before)
	asm.MOVQ(operand.U32(32*len(dots[0])), apart)
	asm.Label(label + "_first")
	a.addSpan(dots, weights, starts, [2]operand.Mem{at(x, 0), at(x, 0).Idx(in, 1)})
	ones := asm.YMM()
	asm.VMOVDQU(a.ones, ones)
	for r, row := range dots {
		for _, dot := range row {
			asm.VPMADDWD(ones, dot, dot)
		}
		for i, dot := range row {
			asm.VPADDD([2]operand.Mem{at(before, 0), at(before, 0).Idx(apart, 1)}[r].Offset(32*i), dot, dot)
		}
	}
	advance(starts, 4*64)
	advance(x, span)
	advance(weights, 64*span)
	asm.SUBQ(operand.U8(span), left)
	asm.JGT(operand.LabelRef(label + "_next"))
}

// addSpan sets sums to the lanes of a span. It adds each product as late as the registers allow: on AMD's
// cores, an addition that waits for its product tends to take a multiplier's port.
func (a *affineWriter) addSpan(sums [][]reg.VecVirtual, weights, starts reg.Register, x [2]operand.Mem) {
	rows, columns := len(sums), len(sums[0])
	each, inputs, shared, products := rows*columns, vectors(rows), asm.YMM(), vectors(5)
	turns, late := span/4*each, len(products)
	sum := func(turn int) reg.VecVirtual { return sums[turn%rows][turn%each/rows] }
	product := func(turn int) reg.VecVirtual {
		if turn < each {
			return sum(turn)
		}
		return products[turn%late]
	}
	add := func(turn int) {
		if turn < each {
			asm.VPADDW(at(starts, turn/rows*32), sum(turn), sum(turn))
		} else {
			asm.VPADDW(product(turn), sum(turn), sum(turn))
		}
	}
	multiply := func(turn int) {
		step, column, row := turn/each, turn%each/rows, turn%rows
		if column == 0 {
			asm.VBROADCASTSS(x[row].Offset(4*step), inputs[row])
		}
		if turn%(turns/4) == 0 {
			a.fetch()
		}
		var w operand.Op = at(weights, 256*step+32*column)
		if rows > 1 && column%2 == 0 { // Sharing every load would be too many instructions, and none too many loads.
			if row == 0 {
				asm.VMOVDQU(w, shared)
			}
			w = shared
		}
		asm.VPMADDUBSW(w, inputs[row], product(turn))
	}
	for first := 0; first < turns+late; first += 2 {
		for turn := max(first-late, 0); turn < min(first-late+2, turns); turn++ {
			add(turn)
		}
		for turn := first; turn < min(first+2, turns); turn++ {
			multiply(turn)
		}
	}
}

// energies sets that of each vector of x. Its sums stop at the greatest uint16.
func energies() {
	function("energiesAVX2", "func(dst []uint16, x []int8, in int)")
	dst, x, middle := base("dst"), base("x"), splat(0x40404040)
	loop("vector", length("dst"), 1, func() {
		greatest, t := asm.XMM(), asm.XMM()
		asm.VPXOR(greatest, greatest, greatest)
		loop("span", scalar("in"), span, func() {
			squares := loadAll(x, 2)
			for _, s := range squares {
				asm.VPSUBB(middle, s, s)
				asm.VPABSB(s, s)
				asm.VPMADDUBSW(s, s, s)
			}
			sum := squares[0].AsX()
			asm.VPADDW(squares[1], squares[0], squares[0])
			asm.VEXTRACTI128(operand.U8(1), squares[0], t)
			asm.VPADDW(t, sum, sum)
			for _, order := range []uint8{0x4e, 0xb1} {
				asm.VPSHUFD(operand.U8(order), sum, t)
				asm.VPADDUSW(t, sum, sum)
			}
			asm.VPMAXUW(sum, greatest, greatest)
			advance(x, span)
		})
		asm.VPSRLD(operand.U8(16), greatest, t)
		asm.VPMAXUW(t, greatest, greatest)
		asm.VPEXTRW(operand.U8(0), greatest, at(dst, 0))
		advance(dst, 2)
	})
	leave()
}
