package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func transformerX86() {
	plain, avx512 := &avx2{x86{bytes: 32}, map[uint32]operand.Mem{}}, &x86{bytes: 64, vnni: true}
	plain.rowwise()
	rowwise(avx512, "AVX512")
	plain.products()
	avx512.products("AVX512")
	(&x86{bytes: 32, vnni: true}).products("AVXVNNI")
	projectStrip()
}

// x86 is AVX2 or AVX-512, by the bytes in a vector.
type x86 struct {
	bytes  int
	vnni   bool
	labels int
}

func (m *x86) wide() bool { return m.bytes == 64 }

func (m *x86) shape() (registers, bytes int) { return m.bytes / 2, m.bytes }

// v names registers itself: avo would take those of AVX-512 when AVX2's ran out.
func (m *x86) v(n vector) reg.Register {
	if m.wide() {
		return reg.Vector.Lookup(reg.Index(n), reg.S512)
	}
	return ymm(n)
}

func ymm(n vector) reg.Register { return reg.Vector.Lookup(reg.Index(n), reg.S256) }
func xmm(n vector) reg.Register { return reg.Vector.Lookup(reg.Index(n), reg.S128) }

func (m *x86) begin(name, signature string) {
	function(name, signature)
	m.labels = 0
}

func (m *x86) end() { leave() }

func (m *x86) base(parameter string) integer   { return base(parameter) }
func (m *x86) length(parameter string) integer { return length(parameter) }
func (m *x86) scalar(parameter string) integer { return scalar(parameter) }
func (m *x86) advance(r integer, bytes int)    { advance(r.(reg.Register), bytes) }
func (m *x86) clone(r integer) integer         { return clone(r.(reg.Register)) }

func clone(r reg.Register) reg.Register {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func (m *x86) label() string {
	m.labels++
	return fmt.Sprint("loop", m.labels)
}

func (m *x86) repeat(count integer, step any, body func()) {
	label := m.label()
	if n, ok := step.(int); ok {
		step = operand.U8(n)
	}
	asm.JMP(operand.LabelRef(label + "_test"))
	asm.Label(label)
	body()
	asm.Label(label + "_test")
	asm.SUBQ(step.(operand.Op), count.(reg.Register))
	asm.JGE(operand.LabelRef(label))
}

func (m *x86) constant(dst vector, bits uint32) {
	if bits == 0 {
		asm.VXORPS(xmm(dst), xmm(dst), xmm(dst))
		return
	}
	r := asm.GP32()
	asm.MOVL(operand.U32(bits), r)
	asm.VMOVD(r, xmm(dst))
	asm.VPBROADCASTD(xmm(dst), m.v(dst))
}

func (m *x86) parameter(dst vector, name string) { asm.VBROADCASTSS(address(name), m.v(dst)) }

func address(parameter string) operand.Mem {
	p, err := asm.Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}

func (m *x86) do(op operation, dst, a, b vector) {
	switch op {
	case squareRoot:
		asm.VSQRTPS(m.v(a), m.v(dst))
	case toInteger:
		asm.VCVTPS2DQ(m.v(a), m.v(dst))
	case toExponent:
		asm.VPSLLD(operand.U8(23), m.v(a), m.v(dst))
	default:
		[...]func(...operand.Op){
			add: asm.VADDPS, subtract: asm.VSUBPS, multiply: asm.VMULPS, divide: asm.VDIVPS, minimum: asm.VMINPS,
			maximum: asm.VMAXPS, and: asm.VANDPS, addIntegers: asm.VPADDD, subtractIntegers: asm.VPSUBD,
		}[op](m.v(b), m.v(a), m.v(dst))
	}
}

func (m *x86) swap(dst, src vector, bytes int) {
	const halves, neighbours = operand.U8(0x4e), operand.U8(0xb1)
	switch d, s := m.v(dst), m.v(src); {
	case bytes == 32:
		asm.VSHUFF32X4(halves, s, s, d)
	case bytes == 16 && m.wide():
		asm.VSHUFF32X4(neighbours, s, s, d)
	case bytes == 16:
		asm.VPERM2F128(operand.U8(1), s, s, d)
	case bytes == 8:
		asm.VPSHUFD(halves, s, d)
	default:
		asm.VPSHUFD(neighbours, s, d)
	}
}

func (m *x86) addProducts(sum, a, b vector) {
	asm.VPMADDWD(m.v(b), m.v(a), m.v(a))
	m.do(addIntegers, sum, sum, a)
}

func (m *x86) load(dst vector, from integer, offset int) {
	asm.VMOVUPS(at(from.(reg.Register), offset), m.v(dst))
}

func (m *x86) store(to integer, offset int, src vector) {
	asm.VMOVUPS(m.v(src), at(to.(reg.Register), offset))
}

func (m *x86) storeFirst(to integer, offset int, src vector) {
	asm.VMOVSS(xmm(src), at(to.(reg.Register), offset))
}

func (m *x86) returnFirst(src vector) {
	r := asm.GP32()
	asm.VMOVD(xmm(src), r)
	asm.Store(r, asm.ReturnIndex(0))
}

// packShorts leaves a panel of int16s in the low 32 bytes of src[0].
func (m *x86) packShorts(src []vector) reg.Register {
	packed := ymm(src[0])
	if m.wide() {
		asm.VPMOVSDW(m.v(src[0]), packed)
	} else {
		asm.VPACKSSDW(ymm(src[1]), packed, packed)
		asm.VPERMQ(operand.U8(0xd8), packed, packed)
	}
	return packed
}

func (m *x86) storeShorts(to integer, src []vector) {
	asm.VMOVUPS(m.packShorts(src), at(to.(reg.Register), 0))
}

func (m *x86) storeBytes(to integer, src []vector) {
	packed := m.packShorts(src)
	asm.VPACKUSWB(packed, packed, packed)
	asm.VPERMQ(operand.U8(0x08), packed, packed)
	asm.VMOVUPS(xmm(src[0]), at(to.(reg.Register), 0))
}

func (m *x86) leastByte() int32 { return 0 }
