package main

import "fmt"

var toFloat = instruction{"scvtf.4s", 0x4e21d800}

// products writes the matrix products, whose tiles are one panel wide.
func (m *neon) products() {
	write(m, "projectSDOT", projectSignature, func(w *writer) { m.project(w, 4, m.dotSteps) })
	write(m, "projectNEON", projectSignature, func(w *writer) { m.project(w, 3, m.narrowSteps) })
	write(m, "multiplyNEON", multiplySignature, m.multiply)
}

// eachTile runs body for tiles of the most rows while they fit, and once for the rest.
func (m *neon) eachTile(w *writer, rows integer, most int, body func(rows int)) {
	m.repeat(rows, most, func() { w.scope(func() { body(most) }) })
	for n := 1; n < most; n++ {
		skip := m.label()
		m.line("CMN $%d, %s", most-n, rows)
		m.line("BNE %s", skip)
		m.scope(func() { w.scope(func() { body(n) }) })
		m.mark(skip)
	}
}

// rowsFrom returns a pointer to each of a tile's rows, and moves first past them.
func (m *neon) rowsFrom(first, stride integer, rows int) (pointers []integer) {
	for range rows {
		pointers = append(pointers, m.clone(first))
		m.line("ADD %s, %s", stride, first)
	}
	return pointers
}

// advanceBy moves r on by a parameter, shifted left.
func (m *neon) advanceBy(r integer, parameter string, shift int) {
	m.scope(func() { m.line("ADD %s<<%d, %s", m.scalar(parameter), shift, r) })
}

// project takes steps, which adds the products of sixteen inputs and moves its pointers on.
func (m *neon) project(w *writer, most int, steps func(w *writer, sums []value, x []integer, weights integer)) {
	column, weights, terms, in := m.base("dst"), m.base("weights"), m.base("terms"), m.scalar("in")
	term := func(field int) value {
		v := w.panel()
		for i, r := range v {
			m.load(r, terms, field+16*i)
		}
		return v
	}
	m.repeat(m.scalar("out"), panel, func() {
		dst, row, grids := m.clone(column), m.base("x"), m.base("grids")
		ofGrid := func(dst vector, row, field int) {
			m.line("FMOVS %d(%s), F%d", 8*row+field, grids, dst)
			m.line("VDUP V%d.S[0], V%d.S4", dst, dst)
		}
		m.eachTile(w, m.length("grids"), most, func(rows int) {
			sums := tileOf(w, rows, 1)
			w.scope(func() {
				minusSum, zero := term(minusSumAt), w.take(1)[0]
				for r := range sums {
					ofGrid(zero, r, 0)
					for i, sum := range sums[r] {
						m.word(instruction{"mul.4s", 0x4ea09c00}, sum, minusSum[i], zero)
					}
				}
			})
			m.scope(func() {
				x, next := m.rowsFrom(row, in, rows), m.clone(weights)
				m.repeat(m.clone(in), 16, func() { w.scope(func() { steps(w, sums, x, next) }) })
			})
			scale, bias, step := term(scaleAt), term(biasAt), w.take(1)
			for r, v := range sums {
				ofGrid(step[0], r, 4)
				for _, sum := range v {
					m.word(toFloat, sum, sum)
				}
				w.write(dst, w.update(w.update(w.update(v, multiply, step), multiply, scale), add, bias))
				m.advanceBy(dst, "out", 2)
			}
			m.advance(grids, 8*rows)
		})
		m.advance(column, 4*panel)
		m.advance(terms, termsBytes)
		m.advanceBy(weights, "in", 4)
	})
}

func (m *neon) dotSteps(w *writer, sums []value, x []integer, weights integer) {
	rows, columns := w.take(len(x)), w.panel()
	for r, v := range rows {
		m.line("FMOVQ.P 16(%s), F%d", x[r], v)
	}
	for step := range uint32(4) {
		for i := 0; i < len(columns); i += 2 {
			m.line("FLDPQ %d(%s), (F%d, F%d)", int(step)*stepBytes+16*i, weights, columns[i], columns[i+1])
		}
		sdot := instruction{fmt.Sprintf("sdot.4s[%d]", step), 0x4f80e000 | step&1<<21 | step>>1<<11}
		for r := range sums {
			for i, sum := range sums[r] {
				m.word(sdot, sum, columns[i], rows[r])
			}
		}
	}
	m.advance(weights, 4*stepBytes)
}

// narrowSteps is for processors without SDOT. It adds in 16 bits, which the limit on a lane's weights allows.
func (m *neon) narrowSteps(w *writer, sums []value, x []integer, weights integer) {
	rows, steps, halves := tileOf(w, len(x), 1), w.take(4), w.take(2)
	for r, v := range rows {
		m.line("VLD4R.P 16(%s), [V%d.S4, V%d.S4, V%d.S4, V%d.S4]", x[r], v[0], v[1], v[2], v[3])
	}
	for i := range sums[0] {
		for step, v := range steps {
			m.load(v, weights, step*stepBytes+16*i)
		}
		for r := range sums {
			product := instruction{"smull.8h", 0x0e20c000}
			for step, v := range steps {
				m.word(product, halves[0], v, rows[r][step])
				m.word(product.upper(), halves[1], v, rows[r][step])
				product = instruction{"smlal.8h", 0x0e208000}
			}
			m.word(instruction{"addp.8h", 0x4e60bc00}, halves[0], halves[0], halves[1])
			m.word(instruction{"sadalp.4s", 0x4e606800}, sums[r][i], halves[0])
		}
	}
	m.advance(weights, 4*stepBytes)
}

func (m *neon) multiply(w *writer) {
	const most = 4
	// SMLAL takes an element only from the first sixteen registers.
	pairs, columns, scale := w.take(most), w.panel(), w.take(1)
	m.parameter(scale[0], "scale")
	column, panels, bias, stride := m.base("dst"), m.base("panels"), m.base("bias"), m.scalar("xStride")
	m.line("LSL $1, %s", stride)
	m.repeat(m.length("bias"), panel, func() {
		dst, row := m.clone(column), m.base("x")
		m.eachTile(w, m.scalar("rows"), most, func(rows int) {
			sums := tileOf(w, rows, 1)
			for _, v := range sums {
				w.fill(v, 0)
			}
			m.scope(func() {
				x, next := m.rowsFrom(row, stride, rows), m.clone(panels)
				m.repeat(m.scalar("depth"), 2, func() { m.pairStep(sums, pairs, columns, x, next) })
			})
			offsets := w.read(bias)
			for _, v := range sums {
				for _, sum := range v {
					m.word(toFloat, sum, sum)
				}
				w.write(dst, w.update(w.update(v, multiply, scale), add, offsets))
				m.advanceBy(dst, "dstStride", 2)
			}
		})
		m.advance(column, 4*panel)
		m.advance(bias, 4*panel)
		m.advanceBy(panels, "panelStride", 1)
	})
}

// pairStep parts each column's two numbers as it loads them, eight columns to a register.
func (m *neon) pairStep(sums []value, pairs, columns value, x []integer, panels integer) {
	for i := 0; i < len(columns); i += 2 {
		m.line("VLD2.P 32(%s), [V%d.H8, V%d.H8]", panels, columns[i], columns[i+1])
	}
	for r := range sums {
		m.line("FMOVS.P 4(%s), F%d", x[r], pairs[r])
	}
	for k := range 2 {
		smlal := instruction{fmt.Sprintf("smlal.4s[%d]", k), 0x0f402000 | uint32(k)<<20}
		for r := range sums {
			for i := 0; i < len(columns); i += 2 {
				m.word(smlal, sums[r][i], columns[i+k], pairs[r])
				m.word(smlal.upper(), sums[r][i+1], columns[i+k], pairs[r])
			}
		}
	}
}
