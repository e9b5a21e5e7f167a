package main

// The matrix products are written for each machine, to these signatures.
const (
	projectSignature = "func(dst []float32, x []uint8, grids []struct{ zero int32; step float32 }, weights []int8, " +
		"terms []struct{ minusSum [16]int32; scale, bias [16]float32 }, in, out int)"
	multiplySignature = "func(dst []float32, x, panels []int16, bias []float32, rows, depth, dstStride, xStride, " +
		"panelStride int, scale float32)"

	// A step of a panel is four bytes of each column.
	stepBytes = 4 * panel
	// These are offsets in a panelTerms, and its size.
	minusSumAt, scaleAt, biasAt, termsBytes = 0, 4 * panel, 8 * panel, 12 * panel
)

// tileOf takes the registers for the sums of so many rows and panels.
func tileOf(w *writer, rows, panels int) (sums []value) {
	for range rows {
		sums = append(sums, w.take(panels*stepBytes/w.bytes))
	}
	return sums
}
