package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// panelPair addresses two panels with a register each: on Intel's cores, an index costs an operation.
type panelPair [2]reg.Register

func newPanelPair(first, stride reg.Register) panelPair {
	asm.ADDQ(first, stride)
	return panelPair{clone(first), stride}
}

// at is a step of the ith of the pair's four vectors.
func (p panelPair) at(i, step int) operand.Mem { return at(p[i/2], step*stepBytes+i%2*stepBytes/2) }

func (p panelPair) advance(steps int) {
	advance(p[0], steps*stepBytes)
	advance(p[1], steps*stepBytes)
}

// plainBytes is fusedBytes without VNNI. It adds four steps in 16 bits, which the limit on a lane's weights
// allows. Its time goes by the number of instructions, so each multiplication reads its own weights from memory.
func (m *x86) plainBytes(w *writer, sums []value, x, weights func() reg.Register, fetch func()) {
	w.scope(func() {
		ones, inputs, t := m.v(w.fill(w.take(1), 0x00010001)[0]), w.take(4), w.take(3)
		rows, columns := newStrided(x(), scalar("in"), len(sums)), newPanelPair(weights(), times("in", panel))
		a, b, c := m.v(t[0]), m.v(t[1]), m.v(t[2])
		m.repeat(scalar("in"), 16, func() {
			for r := range sums {
				for step, input := range inputs {
					asm.VBROADCASTSS(rows.at(r, 4*step), m.v(input))
				}
				for i, sum := range sums[r] {
					product := func(step int, dst reg.Register) { asm.VPMADDUBSW(columns.at(i, step), m.v(inputs[step]), dst) }
					product(0, a)
					product(1, b)
					asm.VPADDW(b, a, a)
					product(2, b)
					product(3, c)
					asm.VPADDW(c, b, b)
					asm.VPADDW(b, a, a)
					asm.VPMADDWD(ones, a, a)
					asm.VPADDD(a, m.v(sum), m.v(sum))
				}
			}
			fetch()
			rows.advance(16)
			columns.advance(4)
		})
	})
}
