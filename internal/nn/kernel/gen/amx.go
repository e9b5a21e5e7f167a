package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A strip is up to 32 rows, in an upper and a lower half. Its products with two panels
// are in tiles 0 to 3, the halves in tiles 4 and 5, and the panels in 6 and 7.
const (
	firstHalf, firstPanel = 4, 6
	// upperRowsAt is where the configuration has the number of rows in tile 0.
	upperRowsAt = 48
	// dotsBytes is a row's products with two panels.
	dotsBytes = 2 * stepBytes
)

// The prefixes that tell apart instructions with one opcode.
const (
	noPrefix = iota
	prefix66
	prefixF3
	prefixF2
)

// tileInstruction writes an instruction of AMX, which Go's assembler lacks.
func tileInstruction(prefix, opcode, third int, rest ...int) {
	vex := 0xc4 | 0xe2<<8 | (^third&15<<3|prefix)<<16 | opcode<<24
	asm.Instruction(&ir.Instruction{
		Opcode: "LONG", Operands: []operand.Op{operand.U32(vex)}, Inputs: []operand.Op{reg.RAX, reg.RCX},
	})
	for _, b := range rest {
		asm.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []operand.Op{operand.U8(b)}})
	}
}

// moveTile loads or stores a tile whose rows are a stride apart.
func moveTile(prefix, tile int, first operand.Mem, stride operand.Op) {
	asm.LEAQ(first, reg.RAX)
	asm.MOVQ(stride, reg.RCX)
	tileInstruction(prefix, 0x4b, 0, tile<<3|4, 1<<3) // (AX)(CX*1)
}

// strip is a product on AMX's tiles, which it holds only while it runs.
type strip struct {
	// prefix chooses whether the bytes of x are signed. Weights always are.
	prefix int
	// stride is the bytes from four inputs' weights to the next four's.
	stride int
	// panels returns the weights of the panel at a column, and of the next.
	panels func(column reg.Register) (first, second reg.Register)
	// finish turns the dot products of each row into outputs.
	finish func(column, dots reg.Register)
}

func (s strip) write() {
	const loadStore = 0x49
	asm.Attributes(0) // the frame is too large to go without a check of the stack
	room := asm.GP64()
	asm.LEAQ(asm.AllocLocal(32*dotsBytes+64).Offset(63), room)
	asm.ANDQ(operand.I8(-64), room)
	asm.Load(asm.Param("shape"), reg.RAX)
	tileInstruction(noPrefix, loadStore, 0, 0) // LDTILECFG (AX)
	upperRows := func() reg.Register {
		r := asm.GP64()
		asm.MOVBQZX(at(scalar("shape"), upperRowsAt), r)
		return r
	}
	// The tiles work on one pair of panels while the vector units finish the pair before.
	column, finished := zero(), zero()
	asm.Label("column")
	for sum := range 4 {
		tileInstruction(prefixF2, loadStore, 0, 0xc0|sum<<3) // TILEZERO
	}
	upper, lower := base("x"), upperRows()
	asm.IMULQ(address("in"), lower)
	asm.ADDQ(upper, lower)
	first, second := s.panels(column)
	loop("input", scalar("in"), 64, func() {
		product := func(half, panel int) {
			tileInstruction(s.prefix, 0x5e, firstPanel+panel, 0xc0|(2*half+panel)<<3|(firstHalf+half))
		}
		moveTile(prefixF2, firstPanel, at(first, 0), operand.U32(s.stride))
		moveTile(prefixF2, firstHalf, at(upper, 0), address("in"))
		product(0, 0)
		moveTile(prefixF2, firstHalf+1, at(lower, 0), address("in"))
		product(1, 0)
		moveTile(prefixF2, firstPanel+1, at(second, 0), operand.U32(s.stride))
		product(0, 1)
		product(1, 1)
		advance(upper, 64)
		advance(lower, 64)
		advance(first, 16*s.stride)
		advance(second, 16*s.stride)
	})
	asm.Label("finish")
	asm.CMPQ(finished, column)
	asm.JEQ(operand.LabelRef("store"))
	s.finish(finished, clone(room))
	advance(finished, 2*panel)
	asm.CMPQ(finished, address("out"))
	asm.JGE(operand.LabelRef("done"))
	asm.Label("store")
	below := upperRows()
	asm.IMUL3Q(operand.U32(dotsBytes), below, below)
	for panel := range 2 {
		moveTile(prefixF3, panel, at(room, panel*stepBytes), operand.U32(dotsBytes))
		moveTile(prefixF3, 2+panel, at(room, panel*stepBytes).Idx(below, 1), operand.U32(dotsBytes))
	}
	advance(column, 2*panel)
	asm.CMPQ(column, address("out"))
	asm.JLT(operand.LabelRef("column"))
	asm.JMP(operand.LabelRef("finish"))
	asm.Label("done")
	tileInstruction(noPrefix, loadStore, 0, 0xc0) // TILERELEASE
	leave()
}

// twoPanels loads a vector for each of two panels, the second so many bytes after the first.
func twoPanels(first operand.Mem, apart int) [2]reg.VecVirtual {
	v := [2]reg.VecVirtual{asm.ZMM(), asm.ZMM()}
	asm.VMOVUPS(first, v[0])
	asm.VMOVUPS(first.Offset(apart), v[1])
	return v
}

func affineStrip() {
	function("affineStripAMX", "func(dst, bias, scale []float32, weights, x []int8, shape *[64]uint8, in, rows, out int)")
	strip{
		prefix: prefixF2, stride: blockBytes,
		panels: func(column reg.Register) (reg.Register, reg.Register) {
			first, within := clone(column), clone(column)
			asm.ANDQ(operand.I8(-64), first)
			asm.IMULQ(address("in"), first)
			asm.ADDQ(base("weights"), first)
			asm.ANDQ(operand.I8(63), within)
			asm.LEAQ(at(first, 0).Idx(within, 4), first)
			second := clone(first)
			advance(second, stepBytes)
			return first, second
		},
		finish: func(column, dots reg.Register) {
			scale := twoPanels(at(base("scale"), 0).Idx(column, 4), stepBytes)
			bias := twoPanels(at(base("bias"), 0).Idx(column, 4), stepBytes)
			dst, out := base("dst"), scalar("out")
			loop("row", scalar("rows"), 1, func() {
				for i, v := range twoPanels(at(dots, 0), stepBytes) {
					asm.VCVTDQ2PS(v, v)
					asm.VMULPS(scale[i], v, v)
					asm.VADDPS(bias[i], v, v)
					asm.VMOVUPS(v, at(dst, i*stepBytes).Idx(column, 4))
				}
				advance(dots, dotsBytes)
				asm.LEAQ(at(dst, 0).Idx(out, 4), dst)
			})
		},
	}.write()
}

func projectStrip() {
	function("projectStripAMX", projectSignature[:len(projectSignature)-1]+", shape *[64]uint8)")
	strip{
		prefix: prefix66, stride: stepBytes,
		panels: func(column reg.Register) (reg.Register, reg.Register) {
			first, second := scalar("in"), times("in", panel)
			asm.IMULQ(column, first)
			asm.ADDQ(base("weights"), first)
			asm.ADDQ(first, second)
			return first, second
		},
		finish: func(column, dots reg.Register) {
			terms := asm.GP64()
			asm.IMUL3Q(operand.U32(termsBytes/panel), column, terms)
			asm.ADDQ(base("terms"), terms)
			minusSum := twoPanels(at(terms, minusSumAt), termsBytes)
			scale, bias := twoPanels(at(terms, scaleAt), termsBytes), twoPanels(at(terms, biasAt), termsBytes)
			dst, out, grids := base("dst"), scalar("out"), base("grids")
			loop("row", length("grids"), 1, func() {
				zero, step := asm.ZMM(), asm.ZMM()
				asm.VBROADCASTSS(at(grids, 0), zero)
				asm.VBROADCASTSS(at(grids, 4), step)
				for i := range 2 {
					v := asm.ZMM()
					asm.VPMULLD(minusSum[i], zero, v)
					asm.VPADDD(at(dots, i*stepBytes), v, v)
					asm.VCVTDQ2PS(v, v)
					asm.VMULPS(step, v, v)
					asm.VMULPS(scale[i], v, v)
					asm.VADDPS(bias[i], v, v)
					asm.VMOVUPS(v, at(dst, i*stepBytes).Idx(column, 4))
				}
				advance(grids, 8)
				advance(dots, dotsBytes)
				asm.LEAQ(at(dst, 0).Idx(out, 4), dst)
			})
		},
	}.write()
}
