package study

import (
	"context"
	"fmt"

	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
)

// Depth is Figure 4.5: how deep in the forest the right entity lies, where the right moves
// are followed and where the model's are.
func (c Corpus) Depth(ctx context.Context) (*table.Report, error) {
	const deepest = 20
	texts, chains, err := c.predicted(ctx)
	if err != nil {
		return nil, err
	}
	var counts [2][deepest + 2]int
	var totals, running [2]int
	for i, t := range texts {
		for side, followed := range [2][]int{t.labels, chains[i]} {
			t.replay(followed, func(m move) {
				if m.right != none {
					counts[side][min(m.right, deepest+1)]++
					totals[side]++
				}
			})
		}
	}
	t := &table.Table{
		Name: "depth", Title: "Depth of the right entity in the forest (as Figure 4.5)",
		Columns: table.Columns(1, "depth", "gold moves", "model's moves", "gold so far", "model's so far"),
		Note:    fmt.Sprintf("Percentages of the mentions that have a right entity: %d and %d.", totals[0], totals[1]),
	}
	lines := chart.Lines{Title: t.Title, XLabel: "depth", YLabel: "percent of mentions"}
	for depth := range deepest + 2 {
		label := fmt.Sprint(depth)
		if depth > deepest {
			label += " or more"
		} else {
			lines.X = append(lines.X, float64(depth))
		}
		running[0], running[1] = running[0]+counts[0][depth], running[1]+counts[1][depth]
		t.Add(label, percent(counts[0][depth], totals[0]), percent(counts[1][depth], totals[1]),
			percent(running[0], totals[0]), percent(running[1], totals[1]))
	}
	for _, s := range t.Series(1, 3) {
		lines.Series = append(lines.Series, chart.Series{Name: s.Name, Values: s.Values[:len(lines.X)]})
	}
	return &table.Report{Tables: []*table.Table{t}, Charts: []chart.Chart{lines}}, nil
}
