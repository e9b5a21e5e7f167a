package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// affine maps each vector of x through each block. With halved, no activation is negative.
func affine(name string, halved bool) {
	function(name, "func(dst, bias, scale []float32, sums []int32, narrow []uint64, weights, x []int8, in int)")
	ones, o := splat(0x00010001), zero()
	var signs reg.VecVirtual
	if !halved {
		signs = splat(0x80808080)
	}
	loop("block", length("scale"), 64, func() {
		dst, x, left := base("dst"), base("x"), length("x")
		// The vectors fetch the next block's weights between them, a line for each group of inputs.
		ahead, end := scalar("in"), asm.GP64()
		asm.LEAQ(at(o, 64), end)
		asm.IMULQ(end, ahead)
		asm.ADDQ(base("weights"), ahead)
		asm.MOVQ(times("in", 64), end)
		asm.ADDQ(ahead, end)
		fetch := func() {
			asm.PREFETCHT0(at(ahead, 0))
			advance(ahead, 64)
		}
		asm.Label("vector")
		asm.CMPQ(ahead, end)
		asm.CMOVQHI(end, ahead)
		weights, narrow := scalar("in"), asm.GP64()
		asm.SUBQ(weights, left)
		asm.JLT(operand.LabelRef("vectors_done"))
		for line := range 4 { // where the outputs will go
			asm.PREFETCHT0(at(dst, 64*line).Idx(o, 4))
		}
		asm.IMULQ(o, weights)
		asm.ADDQ(base("weights"), weights)
		asm.MOVQ(o, narrow)
		asm.SHRQ(operand.U8(3), narrow) // a word for each 64 outputs
		asm.MOVQ(at(base("narrow"), 0).Idx(narrow, 1), narrow)
		dots := dotProducts(weights, x, narrow, ones, signs, fetch)
		bias, scale, sums := base("bias"), base("scale"), base("sums")
		for i, dot := range dots {
			if t := asm.YMM(); !halved {
				asm.VMOVDQU(at(sums, 32*i).Idx(o, 4), t)
				asm.VPSLLD(operand.U8(7), t, t)
				asm.VPSUBD(t, dot, dot)
			}
			asm.VCVTDQ2PS(dot, dot)
			asm.VMULPS(at(scale, 32*i).Idx(o, 4), dot, dot)
			asm.VADDPS(at(bias, 32*i).Idx(o, 4), dot, dot)
			asm.VMOVDQU(dot, at(dst, 32*i).Idx(o, 4))
		}
		asm.LEAQ(at(dst, 0).Idx(length("scale"), 4), dst)
		asm.JMP(operand.LabelRef("vector"))
		asm.Label("vectors_done")
		advance(o, 64)
	})
	leave()
}

// dotProducts adds signs to the activations, which VPMADDUBSW wants unsigned, so the caller
// must take 128 times the weights' sum off again. It reads a group of eight at a time, or of
// sixteen halved ones. Half a group's products always fit 16 bits. Where narrow has the
// group's bit all do, and are added before they are widened, which saves a multiply.
func dotProducts(weights, x, narrow reg.Register, ones, signs reg.VecVirtual, fetch func()) []reg.VecVirtual {
	dots, inputs := zeros(8), make([]reg.VecVirtual, 2)
	if signs == nil {
		inputs = make([]reg.VecVirtual, 4)
	}
	loop("input", scalar("in"), 4*len(inputs), func() {
		for k := range inputs {
			inputs[k] = asm.YMM()
			if asm.VPBROADCASTD(at(x, 4*k), inputs[k]); signs != nil {
				asm.VPXOR(signs, inputs[k], inputs[k])
			}
		}
		products := func(together int) {
			for i, dot := range dots {
				for first := 0; first < len(inputs); first += together {
					sum := asm.YMM()
					asm.VPMADDUBSW(at(weights, 256*first+32*i), inputs[first], sum)
					for k := first + 1; k < first+together; k++ {
						t := asm.YMM()
						asm.VPMADDUBSW(at(weights, 256*k+32*i), inputs[k], t)
						asm.VPADDW(t, sum, sum)
					}
					asm.VPMADDWD(ones, sum, sum)
					asm.VPADDD(sum, dot, dot)
				}
			}
		}
		asm.SHRQ(operand.U8(1), narrow)
		asm.JCS(operand.LabelRef("narrow"))
		products(len(inputs) / 2)
		asm.JMP(operand.LabelRef("next"))
		asm.Label("narrow")
		products(len(inputs))
		asm.Label("next")
		fetch()
		advance(x, 4*len(inputs))
		advance(weights, 256*len(inputs))
	})
	return dots
}

func sumRows() {
	function("sumRowsAVX2", "func(dst, base *[64]int16, table []int8, rows []int32, width int)")
	sums := loadAll(scalar("base"), 4)
	eachRow(1, func(row operand.Mem) {
		for i, sum := range sums {
			t := asm.YMM()
			asm.VPMOVSXBW(row.Offset(16*i), t)
			asm.VPADDW(t, sum, sum)
		}
	})
	storeAll(scalar("dst"), sums)
	leave()
}

// sumWideRowsAVX2 sums the even and the odd bytes apart, as multiplying by 1 is faster than extending signs.
func sumWideRowsAVX2() {
	function("sumWideRowsAVX2", "func(dst, base *[128]int16, table []int8, rows []int32, width int)")
	picks, sums := [2]reg.VecVirtual{splat(0x00010001), splat(0x01000100)}, zeros(8)
	eachRow(1, func(row operand.Mem) {
		for i, sum := range sums {
			t := asm.YMM()
			asm.VPMADDUBSW(row.Offset(32*(i/2)), picks[i%2], t)
			asm.VPADDW(t, sum, sum)
		}
	})
	from := scalar("base")
	for i := 0; i < len(sums); i += 2 {
		low, high := asm.YMM(), asm.YMM()
		asm.VPUNPCKLWD(sums[i+1], sums[i], low)
		asm.VPUNPCKHWD(sums[i+1], sums[i], high)
		for k, halves := range []uint8{0x20, 0x31} {
			asm.VPERM2I128(operand.U8(halves), high, low, sums[i+k])
			asm.VPADDW(at(from, 32*(i+k)), sums[i+k], sums[i+k])
		}
	}
	storeAll(scalar("dst"), sums)
	leave()
}

func sumWideRowsAVX512() {
	function("sumWideRowsAVX512", "func(dst, base *[128]int16, table []int8, rows []int32, width int)")
	sums, from := make([]reg.VecVirtual, 4), scalar("base")
	for i := range sums {
		sums[i] = asm.ZMM()
		asm.VMOVUPS(at(from, 64*i), sums[i])
	}
	eachRow(1, func(row operand.Mem) {
		for i, sum := range sums {
			t := asm.ZMM()
			asm.VPMOVSXBW(row.Offset(32*i), t)
			asm.VPADDW(t, sum, sum)
		}
	})
	dst := scalar("dst")
	for i, sum := range sums {
		asm.VMOVUPS(sum, at(dst, 64*i))
	}
	leave()
}

func fetch() {
	function("fetch", "func(first *byte, size int)")
	line, end := scalar("first"), scalar("size")
	asm.ADDQ(line, end)
	asm.ANDQ(operand.I8(-64), line)
	asm.Label("line")
	asm.PREFETCHT0(at(line, 0))
	advance(line, 64)
	asm.CMPQ(line, end)
	asm.JCS(operand.LabelRef("line"))
	asm.RET()
}

func reluDot() {
	function("reluDotAVX2", "func(a, b, w []int16) int32")
	a, b, w := base("a"), base("b"), base("w")
	v := zeros(2)
	sum, zero := v[0], v[1]
	loop("unit", length("w"), 16, func() {
		t := asm.YMM()
		asm.VMOVDQU(at(a, 0), t)
		asm.VPADDW(at(b, 0), t, t)
		asm.VPMAXSW(zero, t, t)
		asm.VPMADDWD(at(w, 0), t, t)
		asm.VPADDD(t, sum, sum)
		advance(a, 32)
		advance(b, 32)
		advance(w, 32)
	})
	t, result := asm.XMM(), asm.GP32()
	asm.VEXTRACTI128(operand.U8(1), sum, t)
	asm.VPADDD(sum.AsX(), t, t)
	asm.VPHADDD(t, t, t)
	asm.VPHADDD(t, t, t)
	asm.VMOVD(t, result)
	asm.Store(result, asm.ReturnIndex(0))
	leave()
}

func addShorts() {
	function("addShortsAVX2", "func(dst, a, b []int16)")
	dst, a, b := base("dst"), base("a"), base("b")
	loop("unit", length("dst"), 64, func() {
		sums := loadAll(a, 4)
		for i, sum := range sums {
			asm.VPADDW(at(b, 32*i), sum, sum)
		}
		storeAll(dst, sums)
		for _, r := range []reg.Register{dst, a, b} {
			advance(r, 128)
		}
	})
	leave()
}

func dotPair() {
	function("dotPairAVX2", "func(query *[64]int16, keys *[128]int16) (first, second int32)")
	query, keys, sums := loadAll(scalar("query"), 4), scalar("keys"), zeros(2)
	for k, sum := range sums {
		for i, q := range query {
			t := asm.YMM()
			asm.VPMADDWD(at(keys, 128*k+32*i), q, t)
			asm.VPADDD(t, sum, sum)
		}
	}
	t, both := asm.XMM(), sums[0].AsX()
	asm.VPHADDD(sums[1], sums[0], sums[0])
	asm.VEXTRACTI128(operand.U8(1), sums[0], t)
	asm.VPADDD(t, both, both)
	asm.VPHADDD(both, both, both)
	for k := range sums {
		result := asm.GP32()
		asm.VPEXTRD(operand.U8(k), both, result)
		asm.Store(result, asm.ReturnIndex(k))
	}
	leave()
}
