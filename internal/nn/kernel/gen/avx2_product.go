package main

import (
	"strings"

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

// step is all the vectors of a step.
func (p panels) step(step int) (o operands) {
	for i := range 2 * len(p) {
		o = append(o, p.at(i, step))
	}
	return o
}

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
			addGroup(w, sums, rows, columns, ones)
			fetch()
			rows.advance(16)
			columns.advance(4)
		})
	})
}

// groupOrder is the order of addGroup's instructions. The letters are the sums of two rows, four for each. A digit
// multiplies that step, + adds two products, w widens their total, and s adds that to the sum. Any order that
// fits the registers gives the same sums: this was the fastest on Zen 3, among random ones.
const groupOrder = `
	a2 a0 a3 a+ a1 a+ b1 a+ aw b0 b+ as b3 b2 b+ b+ c1 d1 d0 c0 bw c+ d+ c2
	c+ e2 d2 d+ d3 c3 bs d+ e3 c+ e+ e0 cw e+ dw ds cs e1 f2 e+ ew f1 f+ es
	f0 h0 f+ g0 f3 f+ h1 h+ fw g1 g3 g+ h2 g2 h3 h+ g+ g+ h+ gw gs hw hs fs`

// addGroup adds four steps in 16 bits, which the limit on a lane's weights allows, and then
// widens them. Time goes by the number of instructions, so each multiplication reads its own weights.
func addGroup(w *writer, sums []value, x strided, weights panels, ones operand.Op) {
	var free operands
	w.scope(func() { free = w.take(7).operands() })
	take := func() operand.Op {
		r := free[len(free)-1]
		free = free[:len(free)-1]
		return r
	}
	var inputs [2][4]operand.Op
	var uses [2][4]int
	var products [2][4]operands
	for _, word := range strings.Fields(groupOrder) {
		r, i := int(word[0]-'a')/4, int(word[0]-'a')%4
		if r >= len(sums) {
			continue
		}
		switch p := products[r][i]; word[1] {
		case '+':
			asm.VPADDW(p[1], p[0], p[0])
			free, products[r][i] = append(free, p[1]), append(p[2:], p[0])
		case 'w':
			asm.VPMADDWD(ones, p[0], p[0])
		case 's':
			asm.VPADDD(p[0], ymm(sums[r][i]), ymm(sums[r][i]))
			free = append(free, p[0])
		default:
			step := int(word[1] - '0')
			if uses[r][step] == 0 {
				inputs[r][step] = take()
				asm.VBROADCASTSS(x.at(r, 4*step), inputs[r][step])
			}
			if uses[r][step]++; uses[r][step] == len(sums[r]) {
				free = append(free, inputs[r][step])
			}
			products[r][i] = append(p, take())
			asm.VPMADDUBSW(weights.at(i, step), inputs[r][step], products[r][i][len(p)])
		}
	}
}
