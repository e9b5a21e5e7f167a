//go:build (!amd64 && !arm64) || purego

package kernel

func (m *Matrix) affine(dst, bias []float32, x []int8, first, end int) {
	m.eachBlock(dst, bias, x, first, end, affinePortable)
}

func sumRows(dst, base []int16, table []int8, rows []int32) { sumRowsPortable(dst, base, table, rows) }
