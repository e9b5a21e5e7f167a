// Command gen writes the vector kernels. It is a module of its own, so that
// Limeric's importers do not depend on avo.
package main

import (
	"flag"
	"log"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	set := flag.String("set", "networks", "the kernels to write: networks or transformer")
	arm := flag.String("neon", "", "also write the transformer's kernels for arm64, to this name with .s and .go")
	flag.Parse()
	if *arm != "" {
		if err := transformerNEON(*arm); err != nil {
			log.Fatal(err)
		}
	}
	asm.ConstraintExpr("!purego")
	if *set == "transformer" {
		transformerX86()
	} else {
		networks()
	}
	asm.Generate()
}

func networks() {
	affine("affineAVX2", false)
	affine("affineHalvedAVX2", true)
	energies()
	(&x86{bytes: 32, vnni: true}).affines("AVXVNNI")
	(&x86{bytes: 64, vnni: true}).affines("AVX512")
	affineStrip()
	sumRows()
	sumWideRowsAVX2()
	sumWideRowsAVX512()
	sumValues()
	fetch()
	reluDot()
	addShorts()
	dotPair()
	squash()
	squashSums()
	cells("cellsAVX2", 8)
	cells("cellsAVX512", 16)
	tile()
	axpy()
	addRows()
	adam()
	maxPlus()
	halve()
	round()
	argmax()
	dotRows()
	exps()
	reluDotWithout()
}

func function(name, signature string) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

func leave() {
	asm.VZEROUPPER()
	asm.RET()
}

func scalar(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
func base(name string) reg.Register   { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func length(name string) reg.Register { return asm.Load(asm.Param(name).Len(), asm.GP64()) }

func at(r reg.Register, offset int) operand.Mem { return operand.Mem{Base: r, Disp: offset} }

func zero() reg.Register {
	r := asm.GP64()
	asm.XORQ(r, r)
	return r
}

func zeros(n int) []reg.VecVirtual {
	v := vectors(n)
	for i := range v {
		asm.VPXOR(v[i], v[i], v[i])
	}
	return v
}

func loadAll(from reg.Register, n int) []reg.VecVirtual {
	v := make([]reg.VecVirtual, n)
	for i := range v {
		v[i] = asm.YMM()
		asm.VMOVDQU(at(from, 32*i), v[i])
	}
	return v
}

func storeAll(to reg.Register, v []reg.VecVirtual) {
	for i := range v {
		asm.VMOVDQU(v[i], at(to, 32*i))
	}
}

// splat fills a vector with the same 32 bits.
func splat(bits uint32) reg.VecVirtual {
	r, v := asm.GP32(), asm.YMM()
	asm.MOVL(operand.U32(bits), r)
	asm.VMOVD(r, v.AsX())
	asm.VPBROADCASTD(v.AsX(), v)
	return v
}

// loop runs body while count, which it lowers by step each time, is at least step.
func loop(label string, count reg.Register, step int, body func()) {
	asm.JMP(operand.LabelRef(label + "_test"))
	asm.Label(label)
	body()
	asm.Label(label + "_test")
	asm.SUBQ(operand.U8(step), count)
	asm.JGE(operand.LabelRef(label))
}

func advance(r reg.Register, bytes int) { asm.ADDQ(operand.U32(bytes), r) }

// eachRow runs body with the address of each row of the function's table.
func eachRow(elementSize uint8, body func(row operand.Mem)) {
	table, rows, width := base("table"), base("rows"), scalar("width")
	loop("row", length("rows"), 1, func() {
		row := asm.GP64()
		asm.MOVLQZX(at(rows, 0), row)
		asm.IMULQ(width, row)
		body(operand.Mem{Base: table, Index: row, Scale: elementSize})
		advance(rows, 4)
	})
}
