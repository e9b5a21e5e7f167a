package kernel

// Panel divides the width of every matrix that Gemm writes.
const Panel = 16

const (
	tileRows = 6   // with a Panel, this fills AVX2's registers
	gemmRun  = 256 // inner indices whose panel fits the first-level cache
)

// View is a matrix of floats with any strides.
type View struct {
	Data                 []float32
	Rows, Cols           int
	RowStride, ColStride int
}

// Dense views data as consecutive rows of cols floats.
func Dense(data []float32, cols int) View { return View{data, len(data) / cols, cols, cols, 1} }

// T is the transpose of v.
func (v View) T() View { return View{v.Data, v.Cols, v.Rows, v.ColStride, v.RowStride} }

// Slice is the n rows of v from row r and the m columns from column c.
func (v View) Slice(r, n, c, m int) View {
	return View{v.Data[r*v.RowStride+c*v.ColStride:], n, m, v.RowStride, v.ColStride}
}

// Row is one row of a view whose columns are consecutive.
func (v View) Row(r int) []float32 { return v.Data[r*v.RowStride:][:v.Cols] }

func (v View) check() {
	_ = v.Data[(v.Rows-1)*v.RowStride+(v.Cols-1)*v.ColStride]
}

// Gemm adds a·b to c, whose columns are consecutive and a multiple of Panel.
func Gemm(c, a, b View) {
	if a.Rows != c.Rows || a.Cols != b.Rows || b.Cols != c.Cols || c.Cols%Panel != 0 || c.ColStride != 1 {
		panic("kernel: Gemm of mismatched shapes")
	}
	if a.Rows == 0 || a.Cols == 0 {
		return
	}
	a.check()
	b.check()
	c.check()
	var packed [gemmRun * Panel]float32
	for k := 0; k < a.Cols; k += gemmRun {
		run := min(gemmRun, a.Cols-k)
		for j := 0; j < c.Cols; j += Panel {
			panel := b.Slice(k, run, j, Panel)
			if b.ColStride != 1 || a.Rows > 8*tileRows {
				panel = pack(packed[:run*Panel], panel)
			}
			for i := 0; i < c.Rows; i += tileRows {
				tile(c.Data[i*c.RowStride+j:], c.RowStride, a.Data[i*a.RowStride+k*a.ColStride:], a.RowStride, a.ColStride,
					panel.Data, panel.RowStride, min(tileRows, c.Rows-i), run)
			}
		}
	}
}

func pack(dst []float32, panel View) View {
	for k := range panel.Rows {
		row, src := (*[Panel]float32)(dst[k*Panel:]), panel.Data[k*panel.RowStride:]
		if panel.ColStride == 1 {
			*row = [Panel]float32(src)
			continue
		}
		for j := range row {
			row[j] = src[j*panel.ColStride]
		}
	}
	return Dense(dst, Panel)
}

func tilePortable(c []float32, cRow int, a []float32, aRow, aCol int, b []float32, bRow, rows, run int) {
	for i := range rows {
		for k := range run {
			axpyPortable(c[i*cRow:][:Panel], a[i*aRow+k*aCol], b[k*bRow:][:Panel])
		}
	}
}

// Axpy adds alpha·x to y, whose length is a multiple of Panel. Where alpha is 1 or -1 it
// gives the same bits everywhere.
func Axpy(y []float32, alpha float32, x []float32) { axpy(y, alpha, x[:len(y)]) }

func axpyPortable(y []float32, alpha float32, x []float32) {
	for i, v := range x {
		y[i] += alpha * v
	}
}

// AddRows adds the given rows of table, each len(dst) wide, to dst. That width
// is a multiple of Block.
func AddRows(dst, table []float32, rows []int32) {
	width := len(dst)
	checkRows(rows, len(table), width)
	for at := 0; at < width; at += Block {
		addRows((*[Block]float32)(dst[at:]), table[at:], rows, width)
	}
}

func addRowsPortable(dst *[Block]float32, table []float32, rows []int32, width int) {
	for _, r := range rows {
		axpyPortable(dst[:], 1, table[int(r)*width:][:Block])
	}
}
