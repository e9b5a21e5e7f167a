package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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

func sumWideRowsAVX2() {
	function("sumWideRowsAVX2", "func(dst, base *[128]int16, table []int8, rows []int32, width int)")
	sumWide(func(add func(row operand.Mem)) { eachRow(1, add) })
	leave()
}

// sumValues finds the values that are not 0 four at a time, so that only their number decides its branches. It
// takes up to 64 values, and reports whether their rows were all in the table.
func sumValues() {
	function("sumValuesAVX2",
		"func(dst, base *[128]int16, table []int8, firsts []int32, values []int, always uint64) bool")
	values, none, zeroes := base("values"), zeros(1)[0], asm.GP64()
	// The fours run from the last value back, and the first ones are shifted in one by one.
	left, chosen := length("values"), asm.GP64()
	asm.MOVQ(operand.I32(-1), zeroes)
	loop("four", left, 4, func() {
		equal, mask := asm.YMM(), asm.GP64()
		asm.VPCMPEQQ(at(values, 0).Idx(left, 8), none, equal)
		asm.VMOVMSKPD(equal, mask.As32())
		asm.SHLQ(operand.U8(4), zeroes)
		asm.ORQ(mask, zeroes)
	})
	asm.ADDQ(operand.U8(4), left)
	loop("one", left, 1, func() {
		asm.CMPQ(at(values, 0).Idx(left, 8), operand.U8(1))
		asm.ADCQ(zeroes, zeroes)
	})
	asm.MOVQ(zeroes, chosen)
	asm.NOTQ(chosen)
	asm.ORQ(scalar("always"), chosen)
	sumWide(func(add func(row operand.Mem)) {
		table, firsts, count := base("table"), base("firsts"), length("table")
		asm.SHRQ(operand.U8(7), count)
		asm.TESTQ(chosen, chosen)
		asm.JEQ(operand.LabelRef("summed"))
		asm.Label("row")
		i, row := asm.GP64(), asm.GP64()
		asm.TZCNTQ(chosen, i)
		asm.MOVLQSX(at(firsts, 0).Idx(i, 4), row)
		asm.ADDQ(at(values, 0).Idx(i, 8), row)
		asm.CMPQ(row, count)
		asm.JCC(operand.LabelRef("summed"))
		asm.SHLQ(operand.U8(7), row)
		asm.ADDQ(table, row)
		add(at(row, 0))
		asm.LEAQ(at(chosen, -1), i)
		asm.ANDQ(i, chosen)
		asm.JNE(operand.LabelRef("row"))
		asm.Label("summed")
	})
	all := asm.GP8()
	asm.TESTQ(chosen, chosen)
	asm.SETEQ(all)
	asm.Store(all, asm.ReturnIndex(0))
	leave()
}

// sumWide sets dst to base and some rows. It sums the even and the odd bytes apart, as multiplying by 1 is faster
// than extending signs.
func sumWide(rows func(add func(row operand.Mem))) {
	picks, sums := [2]reg.VecVirtual{splat(0x00010001), splat(0x01000100)}, zeros(8)
	rows(func(row operand.Mem) {
		for i := 0; i < len(sums); i += 2 {
			bytes := asm.YMM()
			asm.VMOVDQU(row.Offset(16*i), bytes)
			for k, pick := range picks {
				t := asm.YMM()
				asm.VPMADDUBSW(bytes, pick, t)
				asm.VPADDW(t, sums[i+k], sums[i+k])
			}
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
