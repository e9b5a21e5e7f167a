package main

import (
	"context"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/eval/naming"
	"limeric/internal/lang/english"
	"limeric/internal/rewrite"
)

// chunks judges the first pronoun of each chunk of OntoGUM that needs a name: one of the third person whose entity
// has a name or a description, and no earlier mention in the chunk.
func (c *command) chunks(ctx context.Context) (figures []figure, err error) {
	keys, err := c.Data.OntoGUMText(c.Split)
	if err != nil {
		return nil, err
	}
	for _, size := range []int{200, 500, 1000} {
		s := c.rewriter()
		s.Rewriting.ChunkSize = size
		var chunks, needing, named, right float64
		for _, d := range keys {
			result, err := s.Rewrite(ctx, &doc.Document{Text: d.Text, Turns: d.Turns})
			if err != nil {
				return nil, err
			}
			key := naming.NewKey(d)
			for _, chunk := range result.Chunks {
				pronoun := firstDangling(d, chunk.Span)
				at := slices.IndexFunc(result.Edits, func(e rewrite.Edit) bool { return e.Overlaps(pronoun) })
				chunks, needing, named = chunks+1, needing+oneIf(pronoun.Len() > 0), named+oneIf(at >= 0)
				right += oneIf(at >= 0 && key.Right(pronoun, result.Edits[at].Replacement))
			}
		}
		of := fmt.Sprint("-", size)
		figures = append(figures, figure{"needing-a-name" + of, metric.Percent(needing, chunks)},
			figure{"named-rightly" + of, metric.Percent(right, needing)},
			figure{"named-wrongly" + of, metric.Percent(named-right, needing)})
	}
	return figures, nil
}

// firstDangling returns an empty span where the chunk has no such pronoun.
func firstDangling(d *doc.Document, chunk doc.Span) (first doc.Span) {
	for _, e := range d.Entities {
		at := slices.IndexFunc(e.Mentions, func(m doc.Mention) bool { return chunk.Contains(m.Span) })
		named := slices.ContainsFunc(e.Mentions, func(m doc.Mention) bool {
			return len(naming.ContentWords(d.Slice(m.Span))) > 0
		})
		if at < 0 || !named {
			continue
		}
		m := e.Mentions[at]
		if english.NominativeOf(d.Slice(m.Span)).Third() && (first.Len() == 0 || m.Start < first.Start) {
			first = m.Span
		}
	}
	return first
}
