package optimize

import "limeric/internal/nn/kernel"

// SparseGradient is the gradient of a table of which a step touches few rows.
type SparseGradient struct {
	width   int
	values  []float32
	touched []bool
	rows    []int32
}

// NewSparseGradient returns the zero gradient of a table.
func NewSparseGradient(rows, width int) *SparseGradient {
	return &SparseGradient{width: width, values: make([]float32, rows*width), touched: make([]bool, rows)}
}

// Row is the gradient of one row.
func (g *SparseGradient) Row(r int32) []float32 { return g.values[int(r)*g.width:][:g.width] }

// Add adds the same gradient to each of rows.
func (g *SparseGradient) Add(rows []int32, gradient []float32) {
	for _, r := range rows {
		if !g.touched[r] {
			g.touched[r], g.rows = true, append(g.rows, r)
		}
		kernel.Axpy(g.Row(r), 1, gradient)
	}
}

// Update descends on the rows of table that were touched, and clears g.
func (g *SparseGradient) Update(table *Adam, s Step) {
	for _, r := range g.rows {
		table.Update(int(r)*g.width, g.Row(r), s)
		g.touched[r] = false
	}
	g.rows = g.rows[:0]
}
