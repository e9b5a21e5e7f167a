package metric

import "limeric/internal/eval/assignment"

// ceafM is the share of mentions that the best one-to-one alignment of entities
// keeps together (Luo 2005).
func ceafM(o *overlap) counts {
	best := bestAlignment(o, func(shared, _, _ int) float64 { return float64(shared) })
	return counts{fraction{best, sum(o.rowSizes)}, fraction{best, sum(o.columnSizes)}}
}

// ceafE weighs all entities alike, and aligns them by Dice's coefficient.
func ceafE(o *overlap) counts {
	best := bestAlignment(o, func(shared, key, response int) float64 {
		return 2 * float64(shared) / float64(key+response)
	})
	return counts{fraction{best, float64(len(o.rowSizes))}, fraction{best, float64(len(o.columnSizes))}}
}

// bestAlignment returns the greatest total similarity of any one-to-one
// alignment. Entities that share no mention add nothing, and so are no edge.
func bestAlignment(o *overlap, similarity func(shared, key, response int) float64) float64 {
	edges := make([][]assignment.Edge, len(o.rows))
	for i, row := range o.rows {
		edges[i] = make([]assignment.Edge, len(row))
		for k, c := range row {
			weight := similarity(c.shared, o.rowSizes[i], o.columnSizes[c.column])
			edges[i][k] = assignment.Edge{Column: c.column, Weight: weight}
		}
	}
	total := 0.0
	for i, j := range assignment.Maximize(edges, len(o.columnSizes)) {
		for _, e := range edges[i] {
			if e.Column == j {
				total += e.Weight
			}
		}
	}
	return total
}
