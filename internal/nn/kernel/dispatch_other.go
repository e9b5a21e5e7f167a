//go:build (!amd64 && !arm64) || purego

package kernel

func (m *Matrix) affine(dst, bias []float32, x []int8) {
	m.eachBlock(dst, bias, x, affinePortable)
}

func sumRows(dst, base []int16, table []int8, rows []int32) { sumRowsPortable(dst, base, table, rows) }
