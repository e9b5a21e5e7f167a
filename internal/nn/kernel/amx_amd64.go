//go:build !purego

package kernel

import "iter"

const (
	// stripRows is the most rows that AMX multiplies at once, in two tiles.
	stripRows = 32
	// Setting up the tiles costs more than they save on fewer rows than fewestRows.
	fewestRows = 8
	// tileBytes is the length of a tile's row.
	tileBytes = 64
)

// tileShapes has, for each number of rows in a strip, the configuration that LDTILECFG reads.
var tileShapes = func() (shapes [stripRows + 1][64]uint8) {
	for rows := range shapes {
		upper, lower, shape := uint8(rows-rows/2), uint8(rows/2), &shapes[rows]
		shape[0] = 1 // the palette
		for tile, height := range [...]uint8{upper, upper, lower, lower, upper, lower, tileBytes / 4, tileBytes / 4} {
			shape[16+2*tile], shape[48+tile] = tileBytes, height
		}
	}
	return shapes
}()

func fitsTiles(rows, in int) bool { return rows >= fewestRows && in%tileBytes == 0 }

// strips yields the first row and the size of each strip. They are about equal, so that none has too few.
func strips(rows int) iter.Seq2[int, int] {
	return func(yield func(first, size int) bool) {
		for first, left := 0, (rows+stripRows-1)/stripRows; left > 0; left-- {
			size := (rows - first) / left
			if !yield(first, size) {
				return
			}
			first += size
		}
	}
}

func projectAMX(dst []float32, x []uint8, grids []grid, weights []int8, terms []panelTerms, in, out int) {
	if !fitsTiles(len(grids), in) {
		projectAVX512(dst, x, grids, weights, terms, in, out)
		return
	}
	for r, size := range strips(len(grids)) {
		projectStripAMX(dst[r*out:], x[r*in:], grids[r:r+size], weights, terms, in, out, &tileShapes[size])
	}
}

func (m *Matrix) affineAMX(dst, bias []float32, x []int8) {
	for r, size := range strips(len(x) / m.In) {
		affineStripAMX(dst[r*len(m.Scale):], bias, m.Scale, m.Weights, x[r*m.In:], &tileShapes[size],
			m.In, size, len(m.Scale))
	}
}
