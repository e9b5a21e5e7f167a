package scorer

import (
	"math"

	"limeric/internal/nn/kernel"
)

// pairTable gives the sum of a pair's rows from far fewer of them. Most features are 0 of most pairs, so the rows
// for 0 are added once for each anaphor, and only the other values add how theirs differ.
type pairTable struct {
	// differences has each of the network's rows from first on, less the one in zeros for its feature.
	differences []int8
	first       int32
	// zeros has for each feature its row for 0, or -1 where a difference from that would not fit a byte.
	zeros []int32
	// common is the sum of those rows.
	common []int16
}

func (n *Network) newPairTable() (t pairTable) {
	r := n.Rows
	t.common = make([]int16, n.Width)
	if len(r.pair) == 0 {
		return t
	}
	t.first = r.pair[0]
	t.differences = make([]int8, int(r.closed-t.first)*n.Width)
	for i, f := range r.features.Pair {
		rows := n.Reduce[int(r.pair[i])*n.Width:][:f.Values*n.Width]
		own, zero := t.differences[int(r.pair[i]-t.first)*n.Width:], r.pair[i]
		if subtractFirst(own, rows, n.Width) {
			kernel.SumRows(t.common, t.common, n.Reduce, []int32{zero})
		} else {
			copy(own, rows)
			zero = -1
		}
		t.zeros = append(t.zeros, zero)
	}
	return t
}

// subtractFirst sets dst to each of the rows less the first, unless that does not fit.
func subtractFirst(dst, rows []int8, width int) (fits bool) {
	for at := 0; at < len(rows); at += width {
		for i, first := range rows[:width] {
			difference := int(rows[at+i]) - int(first)
			if difference < math.MinInt8 || difference > math.MaxInt8 {
				return false
			}
			dst[at+i] = int8(difference)
		}
	}
	return true
}

// sum sets dst to the sum of a pair's rows, where base has what is common. It overwrites room, which
// is as long as rows.
func (t *pairTable) sum(dst, base []int16, rows, room []int32) {
	kernel.SumRows(dst, base, t.differences, room[:differing(room, rows, t.zeros, t.first)])
}

// differing sets dst to the rows that are not their zeros, less first, and counts them. On its own it
// has registers enough, and no branch on the rows.
//
//go:noinline
func differing(dst, rows, zeros []int32, first int32) (n int) {
	for i, zero := range zeros[:len(rows)] {
		row, differs := rows[i], 0
		if row != zero {
			differs = 1
		}
		dst[n] = row - first
		n += differs
	}
	return n
}
