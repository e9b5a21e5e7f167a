package main

import (
	"slices"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// affineWriter has the registers of AVX2's affine kernels.
type affineWriter struct {
	// o is the first output that is being worked out, and x and dst are at the vector that is next.
	o, x, dst reg.Register
	// ahead is in the next block's weights.
	ahead reg.Register
	ones  operand.Mem
	// signs is nil with halved activations, and widened without.
	signs   reg.VecVirtual
	widened reg.Register
}

// affine maps each vector of x through each block. With halved, no activation is negative, and a vector
// whose energy is within a block's limit goes through it by spans, beside the next if it can.
func affine(name string, halved bool) {
	const parameters = "dst, bias, scale []float32, sums []int32, narrow []uint64, weights, x []int8, in int"
	a := &affineWriter{ones: table(name+"Ones", slices.Repeat([]uint32{0x00010001}, 8)...)}
	if halved {
		function(name, "func("+parameters+", energies, limits []uint16, centres []int32, starts []int16)")
		a.widened = alignedLocal(4 * 64)
	} else {
		function(name, "func("+parameters+")")
		a.signs = splat(0x80808080)
	}
	a.o = zero()
	loop("block", length("scale"), 64, func() {
		a.dst, a.x, a.ahead = base("dst"), base("x"), a.weights(a.o)
		asm.ADDQ(times("in", 64), a.ahead)
		var energy reg.Register
		if halved {
			energy = base("energies")
		}
		asm.Label("vector")
		last := base("x")
		asm.ADDQ(length("x"), last)
		asm.SUBQ(scalar("in"), last)
		asm.CMPQ(a.x, last)
		asm.JGT(operand.LabelRef("vectors_done"))
		a.boundAhead()
		dots := vectors(8)
		if halved {
			a.bySpans(dots, energy, last)
		}
		for line := range 4 { // where the outputs will go
			asm.PREFETCHT0(at(a.dst, 64*line).Idx(a.o, 4))
		}
		a.dotProducts(dots)
		asm.Label("rescale")
		a.rescale([][]reg.VecVirtual{dots})
		a.pass(1)
		asm.Label("vectors_done")
		advance(a.o, 64)
	})
	leave()
}

// weights is where those of the block at o start.
func (a *affineWriter) weights(o reg.Register) reg.Register {
	weights := scalar("in")
	asm.IMULQ(o, weights)
	asm.ADDQ(base("weights"), weights)
	return weights
}

// fetch asks for a line of the next block's weights. The vectors share those out between them.
func (a *affineWriter) fetch() {
	asm.PREFETCHT1(at(a.ahead, 0))
	advance(a.ahead, 64)
}

func (a *affineWriter) boundAhead() {
	end := a.weights(a.o)
	asm.ADDQ(times("in", 128), end)
	asm.CMPQ(a.ahead, end)
	asm.CMOVQHI(end, a.ahead)
}

// pass goes on to the vector after so many.
func (a *affineWriter) pass(rows int) {
	asm.ADDQ(times("in", rows), a.x)
	for range rows {
		asm.LEAQ(at(a.dst, 0).Idx(length("scale"), 4), a.dst)
	}
	asm.JMP(operand.LabelRef("vector"))
}

// rescale stores the outputs from a.o on, of one vector for each row of dots.
func (a *affineWriter) rescale(dots [][]reg.VecVirtual) {
	o, dst, bias, scale := a.o, clone(a.dst), base("bias"), base("scale")
	for r, row := range dots {
		if r > 0 {
			asm.LEAQ(at(dst, 0).Idx(length("scale"), 4), dst)
		}
		for i, dot := range row {
			if t := asm.YMM(); a.signs != nil {
				asm.VMOVDQU(at(base("sums"), 32*i).Idx(o, 4), t)
				asm.VPSLLD(operand.U8(7), t, t)
				asm.VPSUBD(t, dot, dot)
			}
			asm.VCVTDQ2PS(dot, dot)
			asm.VMULPS(at(scale, 32*i).Idx(o, 4), dot, dot)
			asm.VADDPS(at(bias, 32*i).Idx(o, 4), dot, dot)
			asm.VMOVDQU(dot, at(dst, 32*i).Idx(o, 4))
		}
	}
}

// dotProducts adds signs to the activations, which VPMADDUBSW wants unsigned, so the caller
// must take 128 times the weights' sum off again. It reads a group of eight at a time, or of
// sixteen halved ones. Half a group's products always fit 16 bits. Where narrow has the
// group's bit all do, and are added before they are widened, which saves a multiply.
func (a *affineWriter) dotProducts(dots []reg.VecVirtual) {
	weights, x, narrow, signs, ones := a.weights(a.o), clone(a.x), clone(a.o), a.signs, asm.YMM()
	asm.VMOVDQU(a.ones, ones)
	asm.SHRQ(operand.U8(3), narrow) // a word for each 64 outputs
	asm.MOVQ(at(base("narrow"), 0).Idx(narrow, 1), narrow)
	for _, dot := range dots {
		asm.VPXOR(dot, dot, dot)
	}
	inputs := make([]reg.VecVirtual, 2)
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
		a.fetch()
		advance(x, 4*len(inputs))
		advance(weights, 256*len(inputs))
	})
}
