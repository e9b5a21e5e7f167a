package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/eval/cases"
	"limeric/internal/eval/metric"
	"limeric/internal/format"
	"limeric/internal/train/annotator"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
)

type measure struct {
	name string
	run  func(context.Context) ([]figure, error)
}

// figure is a percentage, or a count.
type figure struct {
	name  string
	value float64
}

// measures has no test split for GAP, WinoBias, Re-DocRED and CAsT, which are measured on dev alone.
func (c *command) measures() []measure {
	all := []measure{
		{"annotator-gum", c.annotator(corpus.Folder.GUM)},
		{"annotator-ewt", c.annotator(corpus.Folder.EWT)},
		{"ontogum-text", c.conll(corpus.Folder.OntoGUM, evaluation.PlainText, scorer.OntoNotes)},
		{"ontogum-words", c.conll(corpus.Folder.OntoGUM, evaluation.GivenWords, scorer.OntoNotes)},
		{"ontogum-trees", c.conll(corpus.Folder.OntoGUM, evaluation.GivenLayers, scorer.OntoNotes)},
	}
	if c.model.Proposer.Follows(scorer.LitBank) {
		all = append(all,
			measure{"gum-text", c.conll(corpus.Folder.GUM, evaluation.PlainText, scorer.GUM)},
			measure{"litbank", c.conll(corpus.Folder.LitBank, evaluation.GivenWords, scorer.LitBank)})
	}
	if c.Split == corpus.Dev {
		all = append(all, measure{"gap", c.gap}, measure{"winobias", c.winoBias}, measure{"redocred", c.reDocRED})
		all = append(all, measure{"redaction", c.redaction}, measure{"follow-ups", c.followUps})
	}
	all = append(all, c.bookMeasures()...)
	all = append(all, measure{"chunks", c.chunks})
	for _, path := range c.Cases {
		all = append(all, measure{filepath.Base(path), func(ctx context.Context) ([]figure, error) {
			return c.cases(ctx, path)
		}})
	}
	return slices.Concat(all, c.speakerMeasures(), c.rewritingMeasures())
}

type reader = func(corpus.Folder, corpus.Split) ([]*doc.Document, error)

func (c *command) annotator(read reader) func(context.Context) ([]figure, error) {
	return func(context.Context) ([]figure, error) {
		docs, err := read(c.Data, c.Split)
		a := annotator.Evaluate(c.model.For(&c.model.Design).Annotator, docs)
		return []figure{
			{"upos", a.UPOS}, {"xpos", a.XPOS}, {"lemmas", a.Lemmas}, {"uas", a.UAS}, {"las", a.LAS}, {"types", a.Types},
		}, err
	}
}

func (c *command) conll(
	read reader, given evaluation.Condition, scheme scorer.Scheme,
) func(context.Context) ([]figure, error) {
	return func(ctx context.Context) ([]figure, error) {
		keys, err := read(c.Data, c.Split)
		if err != nil {
			return nil, err
		}
		e := evaluation.Evaluation{
			Condition: given, Scheme: scorer.SchemeNames[scheme], Singletons: scheme != scorer.OntoNotes, Jobs: c.Jobs,
		}
		responses, err := e.Responses(ctx, c.model, keys)
		if err != nil {
			return nil, err
		}
		return []figure{
			{"conll", e.Tally(keys, responses).CoNLL()},
			{"calibration-error", 100 * evaluation.CalibrationError(keys, responses)},
		}, nil
	}
}

func (c *command) gap(ctx context.Context) ([]figure, error) {
	rows, err := c.Data.GAP(corpus.Dev)
	if err != nil {
		return nil, err
	}
	f1, err := evaluation.Evaluation{Jobs: c.Jobs}.GAP(ctx, c.model, rows)
	return []figure{{"f1", f1}}, err
}

func (c *command) winoBias(ctx context.Context) ([]figure, error) {
	pattern := c.Data.Path("corefBias", "WinoBias", "wino", "data", "conll_format", "dev_*")
	paths, _ := filepath.Glob(pattern)
	if paths == nil {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	keys, err := corpus.Read(format.ReadOptions{}, paths...)
	if err != nil {
		return nil, err
	}
	report, err := evaluation.Evaluation{Condition: evaluation.GivenWords, Jobs: c.Jobs}.Report(ctx, c.model, keys)
	if err != nil {
		return nil, err
	}
	all := report.WinoBias.Overall()
	figures := []figure{{"anti", all.Anti.Percent()}, {"pro", all.Pro.Percent()}}
	for i, t := range report.WinoBias.Types {
		figures = append(figures,
			figure{fmt.Sprintf("type-%d-anti", i+1), t.Anti.Percent()}, figure{fmt.Sprintf("type-%d-pro", i+1), t.Pro.Percent()})
	}
	return figures, nil
}

func (c *command) cases(ctx context.Context, path string) ([]figure, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	all := cases.Parse(string(file))
	var docs []*doc.Document
	for _, each := range all {
		docs = append(docs, &doc.Document{Text: each.Text})
	}
	responses, err := evaluation.Evaluation{Jobs: c.Jobs}.Responses(ctx, c.model, docs)
	right := 0
	for i, response := range responses {
		if all[i].Holds(response.Entities) {
			right++
		}
	}
	return []figure{{"right", metric.Percent(float64(right), float64(len(all)))}}, err
}
