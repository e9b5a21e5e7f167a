package main

import (
	"math/bits"
	"strings"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// products writes the matrix products without VNNI.
func (m *avx2) products() {
	write(m, "projectAVX2", projectSignature, m.project)
	write(m, "multiplyAVX2", multiplySignature, m.multiply)
}

const (
	// groupInputs is the kernel package's LaneGroup.
	groupInputs = 16
	// partInputs is the most inputs that all the rows go through before the next, so that their weights in two
	// panels stay in the first-level cache.
	partInputs = 512
)

// project multiplies one row by two panels at a time. Between parts of the inputs, dst holds the integer sums.
func (m *avx2) project(w *writer) {
	sums, ones := w.take(4).operands(), w.fill(w.take(1), 0x00010001).operands()
	pace := fetchingPace()
	m.eachColumn(func() reg.Register { return scalar("out") }, 2, func(column reg.Register) {
		terms := asm.GP64()
		asm.IMUL3Q(operand.U32(termsBytes/panel), column, terms)
		asm.ADDQ(base("terms"), terms)
		term := func(field int) operands {
			return append(vectorsAt(at(terms, field), 2), vectorsAt(at(terms, termsBytes+field), 2)...)
		}
		// weights is those of the first panel, from the part's first input on.
		weights, ahead, done, nextPart := scalar("in"), times("in", 2*panel), zero(), m.label()
		asm.IMULQ(column, weights)
		asm.ADDQ(base("weights"), weights)
		asm.ADDQ(weights, ahead)
		asm.Label(nextPart)
		x, dst, grids := base("x"), base("dst"), base("grids")
		asm.ADDQ(done, x)
		m.repeat(length("grids"), 1, func() {
			ofGrid := func(field int) (v operands) {
				w.scope(func() { v = each(asm.VBROADCASTSS, w.take(1).operands(), operands{at(grids, field)}) })
				return v
			}
			later, begun, unfinished := m.label(), m.label(), m.label()
			asm.TESTQ(done, done)
			asm.JNE(operand.LabelRef(later))
			each(asm.VPMULLD, sums, ofGrid(0), term(minusSumAt))
			asm.JMP(operand.LabelRef(begun))
			asm.Label(later)
			each(asm.VMOVUPS, sums, floatsAt(dst, column, 4))
			asm.Label(begun)

			left := func() reg.Register {
				r := scalar("in")
				asm.SUBQ(done, r)
				return r
			}
			inputs := left()
			most := asm.GP64()
			asm.MOVQ(operand.U32(partInputs), most)
			asm.CMPQ(inputs, most)
			asm.CMOVQGT(most, inputs)
			m.addGroups(w, sums, ones, clone(x), clone(weights), inputs, func() {
				asm.PREFETCHT1(at(ahead, 0))
				asm.ADDQ(pace, ahead)
			})

			asm.CMPQ(left(), operand.U32(partInputs))
			asm.JGT(operand.LabelRef(unfinished))
			each(asm.VCVTDQ2PS, sums, sums).update(asm.VMULPS, ofGrid(4))
			sums.update(asm.VMULPS, term(scaleAt)).update(asm.VADDPS, term(biasAt))
			asm.Label(unfinished)
			each(asm.VMOVUPS, floatsAt(dst, column, 4), sums)
			asm.ADDQ(address("in"), x)
			asm.LEAQ(at(dst, 0).Idx(scalar("out"), 4), dst)
			advance(grids, 8)
		})
		advance(weights, partInputs*panel)
		advance(done, partInputs)
		asm.CMPQ(done, address("in"))
		asm.JLT(operand.LabelRef(nextPart))
	})
}

// fetchingPace is how many bytes of the next panels' weights a row asks for with each group, so that all the rows
// together fetch them, however few those are.
func fetchingPace() operand.Mem {
	pace, rows := asm.AllocLocal(8), length("grids")
	asm.ORQ(operand.U8(1), rows) // There may be none.
	asm.MOVQ(operand.U32(2*panel*groupInputs), reg.RAX)
	asm.XORQ(reg.RDX, reg.RDX)
	asm.DIVQ(rows)
	asm.INCQ(reg.RAX)
	asm.MOVQ(reg.RAX, pace)
	return pace
}

// groupOrder is the order of the instructions for a group of four steps, whose products the limit on a lane's
// weights lets it add in 16 bits. x reads a step of the row. For each sum from a to d, a digit multiplies that step,
// and + adds two products. Then w widens the total of the group before, and s adds that to the sum.
//
// On AMD's cores, an addition that waits for its operands tends to take a multiplier's port. So the tile is small,
// and most registers hold what is yet to be added. Any order that fits them gives the same sums: this was the fastest
// that a search found on Zen 3.
const groupOrder = `
	x3 x1 bw a3 a1 aw d1 b3 d3 c3 dw d+ b1 cw c1 a+ x0 cs b+ a0
	b0 a+ c+ d0 c0 d+ bs x2 b2 a2 ds b+ d2 c2 c+ as a+ b+ d+ c+`

// addGroups adds to sums the products of so many inputs at x, at least a group, with two panels. It overwrites the
// general registers that it is given, and calls fetch for each group.
func (m *avx2) addGroups(w *writer, sums, ones operands, x, weights, inputs reg.Register, fetch func()) {
	panels := [2]reg.Register{weights, times("in", panel)}
	asm.ADDQ(weights, panels[1])
	// totals carry each group's 16-bit totals to the next.
	totals := value{15, 14, 13, 12}
	group := func(follows bool) {
		var (
			steps    [4]vector
			uses     [4]int
			products [4]value
			added    [4]int
		)
		used := uint(1<<w.used-1) | 0xf<<totals[3]
		take := func(r vector) vector {
			if r >= vector(w.registers) || used&(1<<r) != 0 {
				panic("groupOrder does not fit the registers")
			}
			used |= 1 << r
			return r
		}
		lowest := func() vector { return vector(bits.TrailingZeros(^used)) }
		for _, word := range strings.Fields(groupOrder) {
			i, step := int(word[0]-'a'), int(word[1]-'0')
			switch {
			case word[0] == 'x':
				steps[step] = take(lowest())
				asm.VBROADCASTSS(at(x, 4*step), ymm(steps[step]))
			case word[1] == 'w':
				if follows {
					totals[i:i+1].operands().update(asm.VPMADDWD, ones)
				}
			case word[1] == 's':
				if used &^= 1 << totals[i]; follows {
					sums[i:i+1].update(asm.VPADDD, totals[i:].operands())
				}
			case word[1] == '+':
				p := products[i]
				used &^= 1<<p[0] | 1<<p[1]
				sum := lowest()
				if added[i]++; added[i] == len(steps)-1 {
					sum = totals[i]
				}
				products[i] = append(p[2:], take(sum))
				asm.VPADDW(ymm(p[1]), ymm(p[0]), ymm(sum))
			default:
				if uses[step]++; uses[step] == len(sums) {
					used &^= 1 << steps[step]
				}
				product := take(lowest())
				products[i] = append(products[i], product)
				asm.VPMADDUBSW(at(panels[i/2], step*stepBytes+i%2*stepBytes/2), ymm(steps[step]), ymm(product))
			}
		}
		fetch()
		advance(x, groupInputs)
		advance(panels[0], groupInputs*panel)
		advance(panels[1], groupInputs*panel)
	}
	group(false)
	asm.SUBQ(operand.U8(groupInputs), inputs)
	m.repeat(inputs, groupInputs, func() { group(true) })
	sums.update(asm.VPADDD, totals.operands().update(asm.VPMADDWD, ones))
}
