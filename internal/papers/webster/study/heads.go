package study

import (
	"context"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/papers/figure/table"
)

// Heads is Table 6.3: how often two singular nominals with one head corefer, for the n
// heads that have the most pairs.
func (c Corpus) Heads(ctx context.Context, n int) (*table.Report, error) {
	texts, err := c.texts(ctx)
	if err != nil {
		return nil, err
	}
	type inEntity struct {
		head   string
		entity int
	}
	pairs, coreferent, all := map[string]int{}, map[string]int{}, share{}
	for _, text := range texts {
		earlier, earlierIn := map[string]int{}, map[inEntity]int{}
		for i, m := range text.queue {
			if m.Kind != mention.Nominal || m.Number != grammar.Singular {
				continue
			}
			if same := earlierIn[inEntity{m.HeadText, text.labels[i]}]; earlier[m.HeadText] > 0 {
				pairs[m.HeadText] += earlier[m.HeadText]
				coreferent[m.HeadText] += same
				all = share{all.part + same, all.whole + earlier[m.HeadText]}
			}
			if earlier[m.HeadText]++; text.labels[i] != none {
				earlierIn[inEntity{m.HeadText, text.labels[i]}]++
			}
		}
	}
	t := &table.Table{
		Name: "heads", Title: "Pairs of singular nominals with the same head (as Table 6.3)",
		Columns: table.Columns(1, "head", "coreferent", "pairs", "percent"),
	}
	for _, head := range commonest(pairs, n) {
		t.Add(head, coreferent[head], pairs[head], percent(coreferent[head], pairs[head]))
	}
	t.Add("(every head)", all.part, all.whole, all.percent())
	return &table.Report{Tables: []*table.Table{t}}, nil
}
