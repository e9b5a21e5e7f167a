package main

import (
	"fmt"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 writes the kernels that only AVX2 has, an instruction for several vectors at a time.
type avx2 struct {
	x86
	constants map[uint32]operand.Mem
}

// operands is vectors in registers or in memory, or one that stands for each of several.
type operands []operand.Op

func (v value) operands() (o operands) {
	for _, r := range v {
		o = append(o, ymm(r))
	}
	return o
}

// vectorsAt is n vectors in a row.
func vectorsAt(first operand.Mem, n int) (o operands) {
	for i := range n {
		o = append(o, first.Offset(32*i))
	}
	return o
}

// each is an instruction for each of dst, in Intel's order. Only the last source may be in memory.
func each(instruction func(...operand.Op), dst operands, sources ...operands) operands {
	for i, d := range dst {
		arguments := operands{d}
		for _, s := range sources {
			arguments = append(operands{s[i%len(s)]}, arguments...)
		}
		instruction(arguments...)
	}
	return dst
}

func (o operands) update(instruction func(...operand.Op), other operands) operands {
	return each(instruction, o, o, other)
}

// half is the low half of a register.
func half(v operand.Op) reg.Register { return xmm(vector(v.(reg.Physical).PhysicalIndex())) }

func storeHalves(v operand.Op, low, high operand.Mem) {
	asm.VMOVUPS(half(v), low)
	asm.VEXTRACTI128(operand.U8(1), v, high)
}

func (m *avx2) bits(bits uint32) operands {
	if _, ok := m.constants[bits]; !ok {
		m.constants[bits] = table(fmt.Sprintf("all%08x", bits), bits, bits, bits, bits, bits, bits, bits, bits)
	}
	return operands{m.constants[bits]}
}

func (m *avx2) float(x float32) operands { return m.bits(math.Float32bits(x)) }

func table(name string, words ...uint32) operand.Mem {
	symbol := asm.GLOBL(name, asm.RODATA|asm.NOPTR)
	for i, word := range words {
		asm.DATA(4*i, operand.U32(word))
	}
	return symbol
}
