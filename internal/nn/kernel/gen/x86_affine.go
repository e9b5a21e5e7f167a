package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blockBytes is four inputs' weights for each output of a block.
const blockBytes = 4 * stepBytes

// affines writes what affine does, for a machine with VNNI.
func (m *x86) affines(suffix string) {
	const signature = "func(dst, bias, scale []float32, sums []int32, weights, x []int8, in, vectors int)"
	write(m, "affine"+suffix, signature, func(w *writer) { m.affine(w, false) })
	write(m, "affineHalved"+suffix, signature, func(w *writer) { m.affine(w, true) })
}

func (m *x86) affine(w *writer, halved bool) {
	var signs value
	if !halved {
		signs = w.fill(w.take(1), 0x80808080)
	}
	most := 1
	if m.wide() {
		most = 6
	}
	o := zero()
	m.repeat(length("scale"), 64, func() {
		dst, row := base("dst"), base("x")
		m.eachTile(w, scalar("vectors"), most, func(rows int) {
			weights := scalar("in")
			asm.IMULQ(o, weights)
			asm.ADDQ(base("weights"), weights)
			dots := m.blockDots(w, newStrided(row, scalar("in"), rows), rows, weights, signs)
			bias, scale, sums := base("bias"), base("scale"), base("sums")
			for r := range dots {
				for i, dot := range dots[r] {
					v, column := m.v(dot), func(of reg.Register) operand.Mem { return at(of, i*m.bytes).Idx(o, 4) }
					if !halved {
						w.scope(func() {
							t := m.v(w.take(1)[0])
							asm.VMOVUPS(column(sums), t)
							asm.VPSLLD(operand.U8(7), t, t)
							asm.VPSUBD(t, v, v)
						})
					}
					asm.VCVTDQ2PS(v, v)
					asm.VMULPS(column(scale), v, v)
					asm.VADDPS(column(bias), v, v)
					asm.VMOVUPS(v, column(dst))
				}
				asm.LEAQ(at(dst, 0).Idx(length("scale"), 4), dst)
			}
			asm.ADDQ(times("in", rows), row)
		})
		advance(o, 64)
	})
}

// blockDots returns the products of some rows, with any signs added, and a block's weights.
func (m *x86) blockDots(w *writer, x strided, rows int, weights reg.Register, signs value) []value {
	const panels = blockBytes / stepBytes
	sums := tileOf(w, rows, panels)
	steps := [2][]value{sums, sums}
	// One row has too few sums to hide their latency, so each step has its own.
	apart := m.wide() && rows == 1
	if apart {
		steps[1] = tileOf(w, rows, panels)
		w.fill(steps[1][0], 0)
	}
	for _, s := range sums {
		w.fill(s, 0)
	}
	product := m.fused(asm.VPDPBUSD, 0x50)
	m.repeat(scalar("in"), 8, func() {
		for step, sums := range steps {
			w.scope(func() {
				inputs, columns := w.take(rows), w.take(1)[0]
				for r, input := range inputs {
					if asm.VBROADCASTSS(x.at(r, 4*step), m.v(input)); signs != nil {
						asm.VXORPS(m.v(signs[0]), m.v(input), m.v(input))
					}
				}
				for i := range sums[0] {
					asm.VMOVUPS(at(weights, step*blockBytes+i*m.bytes), m.v(columns))
					for r, input := range inputs {
						product(sums[r][i], input, columns)
					}
				}
			})
		}
		x.advance(8)
		advance(weights, 2*blockBytes)
	})
	if apart {
		w.update(sums[0], addIntegers, steps[1][0])
	}
	return sums
}
