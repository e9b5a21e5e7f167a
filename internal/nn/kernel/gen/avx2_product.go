package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// products writes the matrix products without VNNI.
func (m *avx2) products() {
	write(m, "projectAVX2", projectSignature, func(w *writer) { m.project(w, 2, 2, m.plainBytes) })
	write(m, "multiplyAVX2", multiplySignature, m.multiply)
}

// panels addresses panels with a register each: on Intel's cores, an index costs an operation.
type panels []reg.Register

func newPanels(first, stride reg.Register, n int) panels {
	p := panels{first}
	for i := 1; i < n; i++ {
		p = append(p, asm.GP64())
		asm.LEAQ(at(p[i-1], 0).Idx(stride, 1), p[i])
	}
	return p
}

// at is a step of the ith of the panels' vectors.
func (p panels) at(i, step int) operand.Mem { return at(p[i/2], step*stepBytes+i%2*stepBytes/2) }

func (p panels) advance(steps int) {
	for _, r := range p {
		advance(r, steps*stepBytes)
	}
}

// plainBytes is fusedBytes without VNNI.
func (m *avx2) plainBytes(w *writer, sums []value, x, weights func() reg.Register, fetch func()) {
	w.scope(func() {
		ones, rows := m.v(w.fill(w.take(1), 0x00010001)[0]), newStrided(x(), scalar("in"), len(sums))
		columns := newPanels(weights(), times("in", panel), len(sums[0])/2)
		m.repeat(scalar("in"), 16, func() {
			for r := range sums {
				addGroup(w, sums[r], rows.at(r, 0), columns, ones)
			}
			fetch()
			rows.advance(16)
			columns.advance(4)
		})
	})
}

// addGroup adds four steps in 16 bits, which the limit on a lane's weights allows, and then
// widens them. Time goes by the number of instructions, so each multiplication reads its own weights.
func addGroup(w *writer, sums value, x operand.Mem, weights panels, ones operand.Op) {
	w.scope(func() {
		inputs, t := w.take(4).operands(), w.take(3).operands()
		for step, input := range inputs {
			asm.VBROADCASTSS(x.Offset(4*step), input)
		}
		for i, sum := range sums.operands() {
			product := func(step int, dst operand.Op) { asm.VPMADDUBSW(weights.at(i, step), inputs[step], dst) }
			product(0, t[0])
			product(1, t[1])
			asm.VPADDW(t[1], t[0], t[0])
			product(2, t[1])
			product(3, t[2])
			asm.VPADDW(t[2], t[1], t[1])
			asm.VPADDW(t[1], t[0], t[0])
			asm.VPMADDWD(ones, t[0], t[0])
			asm.VPADDD(t[0], sum, sum)
		}
	})
}
