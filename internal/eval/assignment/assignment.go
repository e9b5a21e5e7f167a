// Package assignment finds maximum-weight matchings in sparse bipartite graphs.
//
// The result is exact, and the same for the same edges in the same order. Each
// row costs one shortest-path search that ends at the first free column, so the
// work follows the edges that compete, not the number of rows times columns.
package assignment

import (
	"container/heap"
	"math"
)

// Unmatched marks a row that has no column.
const Unmatched = -1

// Edge is what a row gains by taking a column.
type Edge struct {
	Column int
	Weight float64
}

// Maximize gives each row at most one of its edges, and each of the columns
// [0, columns) to at most one row, so that the total weight is greatest. It
// returns each row's column, or Unmatched.
func Maximize(rows [][]Edge, columns int) []int {
	s := solver{
		rows:     rows,
		real:     columns,
		columnOf: make([]int, len(rows)),
		rowPrice: make([]float64, len(rows)),
		columns:  make([]column, columns+len(rows)),
	}
	for j := range s.columns {
		s.columns[j] = column{row: Unmatched, distance: math.Inf(1)}
	}
	for i := range rows {
		s.augment(i)
	}
	for i, j := range s.columnOf {
		if j >= columns {
			s.columnOf[i] = Unmatched
		}
	}
	return s.columnOf
}

// solver is the Hungarian method by successive shortest paths, with negated
// weights as costs. Row i has a column real+i of its own, at no cost, which
// stands for staying unmatched.
type solver struct {
	rows     [][]Edge
	real     int
	columnOf []int
	rowPrice []float64
	columns  []column

	reached  []int
	frontier frontier
}

type column struct {
	row   int
	price float64

	// The state of the current search.
	distance float64
	via      int
	settled  bool
}

// augment adds row start to an optimal matching of the rows before it.
func (s *solver) augment(start int) {
	free := s.search(start)
	length := s.columns[free].distance

	// New prices keep every reduced cost non-negative, as Dijkstra's search needs.
	s.rowPrice[start] = length
	for _, j := range s.reached {
		c := &s.columns[j]
		if c.settled && j != free {
			c.price -= length - c.distance
			s.rowPrice[c.row] += length - c.distance
		}
		c.distance, c.settled = math.Inf(1), false
	}
	s.reached, s.frontier = s.reached[:0], s.frontier[:0]

	for j := free; ; {
		i := s.columns[j].via
		s.columns[j].row = i
		s.columnOf[i], j = j, s.columnOf[i]
		if i == start {
			return
		}
	}
}

// search returns the free column nearest to row start.
func (s *solver) search(start int) int {
	s.expand(start, 0)
	for {
		j := heap.Pop(&s.frontier).(step).column
		c := &s.columns[j]
		if c.settled {
			continue
		}
		c.settled = true
		if c.row == Unmatched {
			return j
		}
		s.expand(c.row, c.distance)
	}
}

func (s *solver) expand(row int, distance float64) {
	base := distance - s.rowPrice[row]
	for _, e := range s.rows[row] {
		s.relax(row, e.Column, base-e.Weight)
	}
	s.relax(row, s.real+row, base)
}

func (s *solver) relax(row, j int, cost float64) {
	c := &s.columns[j]
	distance := cost - c.price
	if c.settled || distance >= c.distance {
		return
	}
	if math.IsInf(c.distance, 1) {
		s.reached = append(s.reached, j)
	}
	c.distance, c.via = distance, row
	heap.Push(&s.frontier, step{distance, j, c.row == Unmatched})
}

type step struct {
	distance float64
	column   int
	free     bool
}

// frontier is a heap of the nearest columns. Equal weights are common, and
// taking a free column first ends the search before it wanders among them.
type frontier []step

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(a, b int) { f[a], f[b] = f[b], f[a] }
func (f *frontier) Push(x any)   { *f = append(*f, x.(step)) }

func (f frontier) Less(a, b int) bool {
	switch {
	case f[a].distance != f[b].distance:
		return f[a].distance < f[b].distance
	case f[a].free != f[b].free:
		return f[a].free
	}
	return f[a].column < f[b].column
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
