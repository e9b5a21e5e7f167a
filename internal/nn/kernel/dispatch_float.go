//go:build !amd64 || purego

package kernel

func squash(dst []int8, src []float32) { squashPortable(dst, src) }

func squashSums(dst []int8, src []int16, unit float32) { squashSumsPortable(dst, src, unit) }

func cells(state []int8, memory, recurred []float32, inputs [][]float32, outputs [][]int8, width int) {
	cellsPortable(state, memory, recurred, inputs, outputs, width)
}

func sumValues(dst, base []int16, table []int8, firsts []int32, values []int, always uint64) {
	sumValuesByRows(dst, base, table, firsts, values, always)
}

func reluDot(a, b, w []int16) int32 { return reluDotPortable(a, b, w) }

func reluDotWithout(hidden, part, w []float64) float64 {
	return reluDotWithoutPortable(hidden, part, w)
}

func tile(c []float32, cRow int, a []float32, aRow, aCol int, b []float32, bRow, rows, run int) {
	tilePortable(c, cRow, a, aRow, aCol, b, bRow, rows, run)
}

func axpy(y []float32, alpha float32, x []float32) { axpyPortable(y, alpha, x) }

func addRows(dst *[Block]float32, table []float32, rows []int32, width int) {
	addRowsPortable(dst, table, rows, width)
}

func adam(_, _, _, _ []float32, _ *[9]float32) int { return 0 }

func maxPlus(dst, table []float32, a, aStep, b, bStep, count int) {
	maxPlusPortable(dst, table, a, aStep, b, bStep, count)
}

func halve(dst, src []int8) { halvePortable(dst, src) }

func roundAll(dst []int16, src []float32) { roundAllPortable(dst, src) }

func argmax(scores []float32) int { return argmaxPortable(scores) }

func dotRows(dst, query, table []float32, first, step int) {
	dotRowsPortable(dst, query, table, first, step)
}

func exps(scores []float32, top float32) { expsPortable(scores, top) }

func fetch(*byte, int) {}

func addShorts(dst, a, b []int16) { addShortsPortable(dst, a, b) }

func dotPair(query *[Block]int16, keys *[2 * Block]int16) (first, second int32) {
	return dotTwice(query, keys)
}
