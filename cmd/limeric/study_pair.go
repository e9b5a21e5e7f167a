package main

import (
	"context"
	"math"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/papers/deniskuhn/pairstudy"
	"limeric/internal/papers/figure/table"
)

type pairStudyCommand struct {
	Train     []string `required:"" sep:"none" placeholder:"PATH" help:"Annotated documents to train on. May be repeated."`
	Test      []string `required:"" sep:"none" placeholder:"PATH" help:"Annotated documents to score. May be repeated."`
	Mentions  string   `enum:"given,predicted" default:"given" placeholder:"WHICH" help:"Group the spans that the input marks (given, the default, as in the paper), or the mentions that are found (predicted)."`
	Reparse   bool     `help:"Predict tags, trees and names, also where the input has them."`
	BestFirst bool     `help:"Link each mention to its likeliest antecedent, and not to the closest likely one."`
	Variance  float64  `default:"1000" placeholder:"X" help:"The variance of the prior on each weight (default: 1000)."`
	Steps     int      `default:"5" placeholder:"N" help:"Points on each learning curve, each with half the documents of the next (default: 5)."`
	Seed      uint64   `default:"1" placeholder:"N" help:"The seed of the curves' subsets and of the bootstrap (default: 1)."`
	xleFlags
	chartedStudyFlags
}

// Help adds an example to the command's help.
func (*pairStudyCommand) Help() string {
	return `Example:

	limeric study pair --train train.conllu --test test.conllu --chart curves.svg`
}

// Run trains and tests the five mention-pair presets.
func (c *pairStudyCommand) Run(ctx context.Context, std *streams) error {
	switch {
	case !(c.Variance > 0) || math.IsInf(c.Variance, 0):
		return usagef("--variance must be a number above 0")
	case c.Steps < 1:
		return usagef("--steps must be 1 or more")
	}
	return c.report(std, slices.Concat(c.Train, c.Test), func() (*table.Report, error) {
		model, err := loadModel("fast")
		if err != nil {
			return nil, err
		}
		study := pairstudy.Study{
			Base: model.Base, GivenMentions: c.Mentions == "given", BestFirst: c.BestFirst, Variance: c.Variance,
			Steps: c.Steps, Seed: c.Seed, Jobs: c.Jobs, Progress: std.warn,
		}
		if study.Train, err = c.documents(std, c.Train); err != nil {
			return nil, err
		}
		if study.Test, err = c.documents(std, c.Test); err != nil {
			return nil, err
		}
		return study.Run(ctx)
	})
}

func (c *pairStudyCommand) documents(std *streams, paths []string) ([]*doc.Document, error) {
	docs, err := c.read(std, paths...)
	if err != nil {
		return nil, err
	}
	for _, d := range docs {
		for i := 0; c.Reparse && i < len(d.Sentences); i++ {
			d.Sentences[i] = d.Sentences[i].Bare()
		}
	}
	return docs, c.attachAll(std, docs)
}
