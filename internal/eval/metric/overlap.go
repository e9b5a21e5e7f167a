package metric

// Partition is one side's entities, each a list of mention numbers. A number
// that both sides use is a mention that both have. Numbers should be dense, from
// zero. A mention that is listed again counts only where it came first.
type Partition [][]int

// overlap is the contingency table of two partitions, without its zeros. Rows
// are the key's entities, so a metric computes recall from an overlap and
// precision from its transpose.
type overlap struct {
	rowSizes, columnSizes []int
	rows                  [][]cell
}

// cell is the number of mentions that a row shares with one column.
type cell struct{ column, shared int }

func newOverlap(key, response Partition) *overlap {
	n := max(key.bound(), response.bound())
	key, response = key.distinct(n), response.distinct(n)
	o := &overlap{rowSizes: key.sizes(), columnSizes: response.sizes(), rows: make([][]cell, len(key))}

	const absent = -1
	columnOf := make([]int, n)
	for m := range columnOf {
		columnOf[m] = absent
	}
	for j, entity := range response {
		for _, m := range entity {
			columnOf[m] = j
		}
	}
	shared := make([]int, len(response))
	for i, entity := range key {
		for _, m := range entity {
			if j := columnOf[m]; j != absent {
				if shared[j] == 0 {
					o.rows[i] = append(o.rows[i], cell{column: j})
				}
				shared[j]++
			}
		}
		for k := range o.rows[i] {
			c := &o.rows[i][k]
			c.shared, shared[c.column] = shared[c.column], 0
		}
	}
	return o
}

func (o *overlap) transpose() *overlap {
	t := &overlap{rowSizes: o.columnSizes, columnSizes: o.rowSizes, rows: make([][]cell, len(o.columnSizes))}
	for i, row := range o.rows {
		for _, c := range row {
			t.rows[c.column] = append(t.rows[c.column], cell{i, c.shared})
		}
	}
	return t
}

// bound is one more than the greatest mention number.
func (p Partition) bound() int {
	n := 0
	for _, entity := range p {
		for _, m := range entity {
			n = max(n, m+1)
		}
	}
	return n
}

// distinct drops repeated mentions, and the entities that this leaves empty.
func (p Partition) distinct(bound int) Partition {
	seen := make([]bool, bound)
	kept := make(Partition, 0, len(p))
	for _, entity := range p {
		mentions := make([]int, 0, len(entity))
		for _, m := range entity {
			if !seen[m] {
				seen[m] = true
				mentions = append(mentions, m)
			}
		}
		if len(mentions) > 0 {
			kept = append(kept, mentions)
		}
	}
	return kept
}

func (p Partition) sizes() []int {
	sizes := make([]int, len(p))
	for i, entity := range p {
		sizes[i] = len(entity)
	}
	return sizes
}

// found is the number of a row's mentions that the other side has too.
func found(row []cell) int {
	n := 0
	for _, c := range row {
		n += c.shared
	}
	return n
}

func sum(sizes []int) float64 {
	n := 0
	for _, size := range sizes {
		n += size
	}
	return float64(n)
}

// pairs is the number of links among n mentions.
func pairs(n int) float64 { return float64(int64(n) * int64(n-1) / 2) }
