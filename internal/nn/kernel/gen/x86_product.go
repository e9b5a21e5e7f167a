package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// products writes the matrix products with VNNI. A tile is as many rows and panels as the registers hold.
func (m *x86) products(suffix string) {
	rows, panels := 6, 1
	if m.wide() {
		panels = 4
	}
	write(m, "project"+suffix, projectSignature, func(w *writer) { m.project(w, rows, panels, m.fusedBytes) })
	if rows, panels = 6, 1; m.wide() {
		rows, panels = 8, 2
	}
	write(m, "multiply"+suffix, multiplySignature, func(w *writer) { m.multiply(w, rows, panels) })
}

// strided addresses lines that are a stride apart, with a register for every three.
type strided struct {
	bases  []reg.Register
	stride reg.Register
}

func newStrided(first, stride reg.Register, lines int) strided {
	s := strided{[]reg.Register{clone(first)}, stride}
	for i := 3; i < lines; i += 3 {
		next := asm.GP64()
		asm.LEAQ(s.at(i-1, 0), next)
		asm.ADDQ(stride, next)
		s.bases = append(s.bases, next)
	}
	return s
}

func (s strided) at(line, offset int) operand.Mem {
	if line%3 == 0 {
		return at(s.bases[line/3], offset)
	}
	return at(s.bases[line/3], offset).Idx(s.stride, uint8(line%3))
}

func (s strided) advance(bytes int) {
	for _, b := range s.bases {
		advance(b, bytes)
	}
}

// times returns a parameter times n.
func times(parameter string, n int) reg.Register {
	r := scalar(parameter)
	asm.IMUL3Q(operand.U32(n), r, r)
	return r
}

// eachTile runs body for tiles of the most rows while they fit, and once for the rest.
func (m *x86) eachTile(w *writer, rows reg.Register, most int, body func(rows int)) {
	m.repeat(rows, most, func() { w.scope(func() { body(most) }) })
	for n := 1; n < most; n++ {
		skip := m.label()
		asm.CMPQ(rows, operand.I8(n-most))
		asm.JNE(operand.LabelRef(skip))
		w.scope(func() { body(n) })
		asm.Label(skip)
	}
}

// eachColumn runs body for each run of so many panels, with the first column in a register.
func (m *x86) eachColumn(columns func() reg.Register, panels int, body func(column reg.Register)) {
	column, label := asm.GP64(), m.label()
	asm.XORQ(column, column)
	asm.JMP(operand.LabelRef(label + "_test"))
	asm.Label(label)
	body(column)
	advance(column, panels*panel)
	asm.Label(label + "_test")
	asm.CMPQ(column, columns())
	asm.JLT(operand.LabelRef(label))
}

// place is the panel of a tile's ith vector, and its offset in that panel.
func (m *x86) place(i int) (panel, offset int) {
	return i * m.bytes / stepBytes, i * m.bytes % stepBytes
}

// step calls product for each register of sums, with four bytes of its row in every lane of
// one register and its columns' in another.
func (m *x86) step(w *writer, sums []value, x, panels strided, step int, product func(sum, row, columns vector)) {
	w.scope(func() {
		columns, row := w.take(len(sums[0])), w.take(1)[0]
		for i, c := range columns {
			p, offset := m.place(i)
			asm.VMOVUPS(panels.at(p, step*stepBytes+offset), m.v(c))
		}
		for r := range sums {
			asm.VBROADCASTSS(x.at(r, 4*step), m.v(row))
			for i, c := range columns {
				w.scope(func() { product(sums[r][i], row, c) })
			}
		}
	})
}

// fused is VPDPBUSD or VPDPWSSD. Go's assembler has only their AVX-512 encodings.
func (m *x86) fused(instruction func(...operand.Op), opcode byte) func(sum, row, columns vector) {
	return func(sum, row, columns vector) {
		if m.wide() {
			instruction(m.v(columns), m.v(row), m.v(sum))
			return
		}
		vex := 0xc4 | uint32(^sum&8<<4|0x40|^columns&8<<2|2)<<8 | uint32(^row&15<<3|5)<<16 | uint32(opcode)<<24
		asm.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []operand.Op{operand.U32(vex)}})
		asm.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []operand.Op{operand.U8(0xc0 | sum&7<<3 | columns&7)}})
	}
}

// fusedBytes adds the products of the rows at x with the panels at weights. It calls fetch for every four steps.
func (m *x86) fusedBytes(w *writer, sums []value, x, weights func() reg.Register, fetch func()) {
	rows := newStrided(x(), scalar("in"), len(sums))
	columns := newStrided(weights(), times("in", panel), len(sums[0])*m.bytes/stepBytes)
	m.repeat(scalar("in"), 16, func() {
		for step := range 4 {
			m.step(w, sums, rows, columns, step, m.fused(asm.VPDPBUSD, 0x50))
		}
		fetch()
		rows.advance(16)
		columns.advance(4 * stepBytes)
	})
}

func (m *x86) project(
	w *writer, most, panels int, products func(w *writer, sums []value, x, weights func() reg.Register, fetch func()),
) {
	m.eachColumn(func() reg.Register { return scalar("out") }, panels, func(column reg.Register) {
		row := zero()
		// rowOf returns the address of the tile's first row in a parameter.
		rowOf := func(parameter, width string, size uint8) reg.Register {
			r := scalar(width)
			asm.IMULQ(row, r)
			asm.LEAQ(at(base(parameter), 0).Idx(r, size), r)
			return r
		}
		terms := func() reg.Register {
			r := asm.GP64()
			asm.IMUL3Q(operand.U32(termsBytes/panel), column, r)
			asm.ADDQ(base("terms"), r)
			return r
		}
		term := func(terms reg.Register, i, field int) operand.Mem {
			p, offset := m.place(i)
			return at(terms, p*termsBytes+field+offset)
		}
		weights := func() reg.Register {
			r := scalar("in")
			asm.IMULQ(column, r)
			asm.ADDQ(base("weights"), r)
			return r
		}
		// The tiles fetch the next columns' weights between them, a line at a time.
		ahead := times("in", panels*panel)
		asm.ADDQ(weights(), ahead)
		m.eachTile(w, length("grids"), most, func(rows int) {
			sums := tileOf(w, rows, panels)
			w.scope(func() {
				zero, grids, terms := m.v(w.take(1)[0]), base("grids"), terms()
				for r := range sums {
					asm.VBROADCASTSS(at(grids, 8*r).Idx(row, 8), zero)
					for i, sum := range sums[r] {
						asm.VPMULLD(term(terms, i, minusSumAt), zero, m.v(sum))
					}
				}
			})
			products(w, sums, func() reg.Register { return rowOf("x", "in", 1) }, weights, func() {
				// Any more lines, and a run of rows would fetch far more than the next columns.
				lines := (most*panels + 5) / 6
				for line := range lines {
					asm.PREFETCHT1(at(ahead, 64*line))
				}
				advance(ahead, 64*lines)
			})
			step, grids, t, dst := m.v(w.take(1)[0]), base("grids"), terms(), rowOf("dst", "out", 4)
			stride := times("out", 4)
			for r := range sums {
				asm.VBROADCASTSS(at(grids, 8*r+4).Idx(row, 8), step)
				for i, sum := range sums[r] {
					v := m.v(sum)
					asm.VCVTDQ2PS(v, v)
					asm.VMULPS(step, v, v)
					asm.VMULPS(term(t, i, scaleAt), v, v)
					asm.VADDPS(term(t, i, biasAt), v, v)
					asm.VMOVUPS(v, at(dst, i*m.bytes).Idx(column, 4))
				}
				asm.ADDQ(stride, dst)
			}
			advance(row, rows)
		})
	})
}

func (m *x86) multiply(w *writer, most, panels int) {
	product := m.fused(asm.VPDPWSSD, 0x52)
	first := base("panels")
	m.eachColumn(func() reg.Register { return length("bias") }, panels, func(column reg.Register) {
		dst, row := base("dst"), base("x")
		m.eachTile(w, scalar("rows"), most, func(rows int) {
			sums := tileOf(w, rows, panels)
			for _, s := range sums {
				w.fill(s, 0)
			}
			x, columns := newStrided(row, times("xStride", 2), rows), newStrided(first, times("panelStride", 2), panels)
			m.repeat(scalar("depth"), 2, func() {
				m.step(w, sums, x, columns, 0, product)
				x.advance(4)
				columns.advance(stepBytes)
			})
			scale, bias, stride := w.take(1)[0], base("bias"), times("dstStride", 4)
			m.parameter(scale, "scale")
			for r := range sums {
				for i, sum := range sums[r] {
					v := m.v(sum)
					asm.VCVTDQ2PS(v, v)
					asm.VMULPS(m.v(scale), v, v)
					asm.VADDPS(at(bias, i*m.bytes).Idx(column, 4), v, v)
					asm.VMOVUPS(v, at(dst, i*m.bytes).Idx(column, 4))
				}
				asm.ADDQ(stride, dst)
			}
			asm.ADDQ(times("xStride", 2*rows), row)
		})
		asm.ADDQ(times("panelStride", 2*panels), first)
	})
}
