package main

import (
	"context"

	"limeric/internal/app/service"
	"limeric/internal/eval/metric"
	"limeric/internal/eval/naming"
	"limeric/internal/rewrite"
	"limeric/internal/train/corpus"
)

func (c *command) rewriter() *service.Service {
	return &service.Service{Model: service.ModelOf(c.model), Rewriting: rewrite.Defaults()}
}

// followUps gives each question of CAsT 2022 the last three questions and answers as its context.
func (c *command) followUps(ctx context.Context) ([]figure, error) {
	conversations, err := c.Data.CAsT(corpus.Test)
	if err != nil {
		return nil, err
	}
	s, seen := c.rewriter(), map[[2]string]bool{}
	var changed, right, wanted, covered float64
	for _, exchanges := range conversations {
		for i, e := range exchanges {
			if key := [2]string{e.Question, e.Rewrite}; i == 0 || seen[key] || naming.Pronouns(e.Question) == 0 {
				continue
			}
			seen[[2]string{e.Question, e.Rewrite}] = true
			result, err := s.Rewrite(ctx, corpus.Asking(exchanges[max(i-3, 0):i], e.Question))
			if err != nil {
				return nil, err
			}
			good := len(result.Edits) > 0 && naming.AddsOnly(e.Question, rewrite.Apply(e.Question, result.Edits), e.Rewrite)
			replaced := naming.Pronouns(e.Rewrite) < naming.Pronouns(e.Question)
			changed, right = changed+oneIf(len(result.Edits) > 0), right+oneIf(good)
			wanted, covered = wanted+oneIf(replaced), covered+oneIf(replaced && good)
		}
	}
	return []figure{
		{"precision", metric.Percent(right, changed)}, {"coverage", metric.Percent(covered, wanted)},
		{"questions-changed", changed}, {"questions-to-change", wanted},
	}, nil
}
