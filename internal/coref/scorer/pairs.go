package scorer

import (
	"math"

	"limeric/internal/nn/kernel"
)

// pairTable gives the sum of a pair's rows from far fewer of them. Most features are 0 of most pairs, so the rows
// for 0 are added once for each anaphor, and only the other values add how theirs differ.
type pairTable struct {
	// differences has the rows of the pairs' features, each less its feature's row for 0. Those of a feature
	// start at its place in firsts.
	differences []int8
	firsts      []int32
	// whole has a bit for each feature whose differences would not fit a byte, and whose rows are as they were.
	whole []uint64
	// common is the sum of the other features' rows for 0.
	common []int16
}

func (n *Network) newPairTable() (t pairTable) {
	r := n.Rows
	t.common, t.whole = make([]int16, n.Width), make([]uint64, len(r.pair)/kernel.MaxValues+1)
	if len(r.pair) == 0 {
		return t
	}
	t.differences = make([]int8, int(r.closed-r.pair[0])*n.Width)
	for i, f := range r.features.Pair {
		t.firsts = append(t.firsts, r.pair[i]-r.pair[0])
		own, rows := t.differences[int(t.firsts[i])*n.Width:], n.Reduce[int(r.pair[i])*n.Width:][:f.Values*n.Width]
		if subtractFirst(own, rows, n.Width) {
			kernel.SumRows(t.common, t.common, n.Reduce, r.pair[i:i+1])
		} else {
			copy(own, rows)
			t.whole[i/kernel.MaxValues] |= 1 << (i % kernel.MaxValues)
		}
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

// sum sets dst to the sum of the rows of a pair's values, where base has what is common.
func (t *pairTable) sum(dst, base []int16, values []int) {
	for i, whole := range t.whole {
		first := i * kernel.MaxValues
		some := values[first:min(first+kernel.MaxValues, len(values))]
		kernel.SumValues(dst, base, t.differences, t.firsts[first:], some, whole)
		base = dst
	}
}
