package main

import (
	"context"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/lang/english"
	"limeric/internal/rewrite/redact"
)

// redaction counts a name of Re-DocRED as hidden where none of its words with a capital is left, and as touched
// where any is hidden.
func (c *command) redaction(ctx context.Context) ([]figure, error) {
	articles, err := c.articles()
	if err != nil {
		return nil, err
	}
	s := c.rewriter()
	s.Redact, s.RedactionTable = []string{"person"}, true
	hidden := make([][]doc.Span, len(articles))
	if err := parallel.Try(ctx, c.Jobs, len(articles), func(i int) error {
		result, err := s.Rewrite(ctx, articles[i].document())
		if err == nil {
			hidden[i] = originalSpans(result.Table)
		}
		return err
	}); err != nil {
		return nil, err
	}
	var people, whole, touched, others, othersTouched float64
	for i, a := range articles {
		d := a.document()
		for _, n := range slices.Concat(a.Entities...) {
			some, all := false, true
			for _, w := range d.Sentences[n.Sentence].Words[n.Words[0]:n.Words[1]] {
				gone := slices.ContainsFunc(hidden[i], w.Overlaps)
				some, all = some || gone, all && (gone || !english.Capitalized(w.Form))
			}
			switch n.Type {
			case "PER":
				people, whole, touched = people+1, whole+oneIf(some && all), touched+oneIf(some)
			case "ORG", "LOC", "MISC":
				others, othersTouched = others+1, othersTouched+oneIf(some)
			}
		}
	}
	return []figure{
		{"people-hidden", metric.Percent(whole, people)}, {"people-touched", metric.Percent(touched, people)},
		{"others-touched", metric.Percent(othersTouched, others)},
	}, nil
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// originalSpans returns where the original text had what was hidden.
func originalSpans(t *redact.Table) (spans []doc.Span) {
	growth := 0
	for _, o := range t.Originals {
		spans = append(spans, doc.Span{Start: o.StartByte - growth, End: o.StartByte - growth + len(o.Text)})
		growth += o.EndByte - o.StartByte - len(o.Text)
	}
	return spans
}
