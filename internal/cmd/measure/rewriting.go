package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/eval/naming"
	"limeric/internal/format"
	"limeric/internal/rewrite"
	"limeric/internal/train/corpus"
	"limeric/internal/train/replacement"
)

type rewritingFlags struct {
	Replacements []string `placeholder:"FILE" help:"Short texts that are marked as in testdata/replacements.txt."`
	Labelled     []string `placeholder:"FILE" help:"Annotated documents on which to measure rewriting, as on OntoGUM."`
}

func (c *command) rewritingMeasures() []measure {
	all := []measure{{"rewrite", func(ctx context.Context) ([]figure, error) {
		keys, err := c.Data.OntoGUMText(c.Split)
		if err != nil {
			return nil, err
		}
		return c.rewriting(ctx, keys)
	}}}
	for _, path := range c.Labelled {
		all = append(all, measure{"rewrite-" + filepath.Base(path), func(ctx context.Context) ([]figure, error) {
			keys, err := corpus.Read(format.ReadOptions{}, path)
			if err != nil {
				return nil, err
			}
			return c.rewriting(ctx, keys)
		}})
	}
	for _, path := range c.Replacements {
		all = append(all, measure{"rewrite-" + filepath.Base(path), func(ctx context.Context) ([]figure, error) {
			return c.replacements(ctx, path)
		}})
	}
	return all
}

func (c *command) rewriting(ctx context.Context, keys []*doc.Document) ([]figure, error) {
	least := []float64{rewrite.DefaultConfidence, 0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95}
	scores, err := replacement.Measure(ctx, c.model, keys, least, c.Jobs)
	if err != nil {
		return nil, err
	}
	figures := []figure{
		{"precision", scores[0].Precision()}, {"coverage", scores[0].Coverage()}, {"promised", scores[0].Promised()},
		{"calibration-error", scores[1].CalibrationError()},
	}
	for i, s := range scores[1:] {
		at := fmt.Sprint("-at-", least[1+i])
		figures = append(figures, figure{"precision" + at, s.Precision()}, figure{"coverage" + at, s.Coverage()})
	}
	return figures, nil
}

func (c *command) replacements(ctx context.Context, path string) ([]figure, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := c.rewriter()
	marks, verdicts := 0.0, map[naming.Verdict]float64{}
	for _, each := range naming.ParseCases(string(file)) {
		result, err := s.Rewrite(ctx, &doc.Document{Text: each.Text, Context: each.Context})
		if err != nil {
			return nil, err
		}
		for _, m := range each.Marks {
			var replacement string
			if i := slices.IndexFunc(result.Edits, func(e rewrite.Edit) bool { return e.Overlaps(m.Span) }); i >= 0 {
				replacement = result.Edits[i].Replacement
			}
			marks++
			verdicts[m.Judge(replacement)]++
		}
	}
	return []figure{
		{"right", metric.Percent(verdicts[naming.Right], marks)}, {"wrong", metric.Percent(verdicts[naming.Wrong], marks)},
	}, nil
}
