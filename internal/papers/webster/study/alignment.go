package study

import (
	"context"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/papers/figure/table"
)

// Alignment is Tables 4.1 and 4.2: how many extracted mentions each stage aligns with gold
// ones, under each annotation.
func (c Corpus) Alignment(ctx context.Context, annotations ...Annotation) (*table.Report, error) {
	t := &table.Table{
		Name: "alignment", Title: "Extracted and gold mentions (as Tables 4.1 and 4.2)",
		Columns: table.Columns(1, "annotation", "stages", "aligned", "missed", "spurious", "recall"),
		Note:    "The stages are: the same span; the same head; the same first word and half of the gold mention.",
	}
	gold := 0
	for _, d := range c.Documents {
		gold += len(doc.EntitiesBySpan(d.Entities))
	}
	for _, c.Annotation = range annotations {
		texts, err := c.texts(ctx)
		if err != nil {
			return nil, err
		}
		for stages := 1; stages <= mention.AlignmentStages; stages++ {
			var aligned share
			for _, text := range texts {
				for _, partner := range mention.Align(text.queue, text.gold, stages) {
					aligned.add(partner != mention.Unaligned)
				}
			}
			t.Add(string(c.Annotation), stages, aligned.part, gold-aligned.part, aligned.whole-aligned.part,
				percent(aligned.part, gold))
		}
	}
	return &table.Report{Tables: []*table.Table{t}}, nil
}
