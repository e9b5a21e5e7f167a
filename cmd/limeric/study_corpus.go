package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster/study"
	"limeric/internal/train/corpus"
)

// corpusInput names the corpus of a study that trains nothing.
type corpusInput struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Annotated documents: files, folders, or - for standard input."`
	Data  string   `placeholder:"FOLDER" help:"In place of paths, study OntoGUM dev, in a folder that holds a clone named gum."`
}

func (in *corpusInput) open(
	std *streams, f *studyFlags, model string, annotation study.Annotation,
) (c study.Corpus, err error) {
	if (in.Paths == nil) == (in.Data == "") {
		return c, usagef("give either annotated documents, or --data for OntoGUM")
	}
	c = study.Corpus{Annotation: annotation, Jobs: f.Jobs}
	if c.Model, err = loadModel(model); err != nil {
		return c, err
	}
	c.Documents, err = f.readSplit(std, in.Paths, in.Data, corpus.Dev)
	return c, err
}

// annotatedInput is a corpus that is studied under one annotation.
type annotatedInput struct {
	corpusInput
	Annotation study.Annotation `enum:"gold,predicted" default:"gold" placeholder:"WHICH" help:"Use the input's own tags and trees (gold, the default), or predicted ones."`
}

// analysis returns the study of the corpus, as report takes it.
func (in *annotatedInput) analysis(
	std *streams, f *studyFlags, model string, run func(study.Corpus) (*table.Report, error),
) func() (*table.Report, error) {
	return func() (*table.Report, error) {
		c, err := in.open(std, f, model, in.Annotation)
		if err != nil {
			return nil, err
		}
		return run(c)
	}
}

type alignmentCommand struct {
	corpusInput
	studyFlags
}

// Help adds an example to the command's help.
func (*alignmentCommand) Help() string {
	return `Example:

	limeric study alignment dev.conllu`
}

// Run counts the aligned mentions, with the input's own trees and with predicted ones.
func (c *alignmentCommand) Run(ctx context.Context, std *streams) error {
	return c.report(std, c.Paths, func() (*table.Report, error) {
		corpus, err := c.open(std, &c.studyFlags, "fast", study.Gold)
		if err != nil {
			return nil, err
		}
		return corpus.Alignment(ctx, study.Gold, study.Predicted)
	})
}

type accessibilityCommand struct {
	annotatedInput
	chartedStudyFlags
}

// Help adds an example to the command's help.
func (*accessibilityCommand) Help() string {
	return `Example:

	limeric study accessibility dev.conllu --chart ranks.svg`
}

// Run counts the ranks and their transitions.
func (c *accessibilityCommand) Run(ctx context.Context, std *streams) error {
	return c.report(std, c.Paths, c.analysis(std, &c.studyFlags, "fast", func(s study.Corpus) (*table.Report, error) {
		return s.Accessibility(ctx)
	}))
}

type headsCommand struct {
	annotatedInput
	Top int `default:"10" placeholder:"N" help:"How many heads to list (default: ${default})."`
	studyFlags
}

// Help adds an example to the command's help.
func (*headsCommand) Help() string {
	return `Example:

	limeric study heads dev.conllu --top 20`
}

// Run counts coreference by head word.
func (c *headsCommand) Run(ctx context.Context, std *streams) error {
	if c.Top < 0 {
		return usagef("--top cannot be negative")
	}
	return c.report(std, c.Paths, c.analysis(std, &c.studyFlags, "fast", func(s study.Corpus) (*table.Report, error) {
		return s.Heads(ctx, c.Top)
	}))
}

// predictionFlags are those of a study that follows a model's moves.
type predictionFlags struct {
	annotatedInput
	Model string `default:"fast" placeholder:"NAME|FILE" help:"The model whose moves are followed (default: fast)."`
	chartedStudyFlags
}

func (f *predictionFlags) run(std *streams, run func(study.Corpus) (*table.Report, error)) error {
	return f.report(std, append(slices.Clone(f.Paths), modelFile(f.Model)), f.analysis(std, &f.studyFlags, f.Model, run))
}

type depthCommand struct{ predictionFlags }

// Help adds an example to the command's help.
func (*depthCommand) Help() string {
	return `Example:

	limeric study depth dev.conllu --chart depth.svg`
}

// Run profiles the forest.
func (c *depthCommand) Run(ctx context.Context, std *streams) error {
	return c.run(std, func(s study.Corpus) (*table.Report, error) { return s.Depth(ctx) })
}

type associationCommand struct {
	Feature []string `placeholder:"NAME" help:"Test every value of one feature against every value of another. Give it twice."`
	predictionFlags
}

// Help adds an example to the command's help.
func (*associationCommand) Help() string {
	return `Example:

	limeric study association dev.conllu --feature pair.head-match --feature anaphor.first-text`
}

// Run tests which features go together.
func (c *associationCommand) Run(ctx context.Context, std *streams) error {
	if c.Feature != nil && (len(c.Feature) != 2 || c.Feature[0] == c.Feature[1]) {
		return usagef("--feature must name two different features")
	}
	features, err := study.Associable(c.Feature...)
	if err != nil {
		return usageError{err}
	}
	return c.run(std, func(s study.Corpus) (*table.Report, error) { return s.Association(ctx, features) })
}

type resourcesCommand struct {
	annotatedInput
	Winograd string `placeholder:"FILE" help:"In place of paths, study a collection of Winograd schemas in XML."`
	resourceFlags
	chartedStudyFlags
}

// Help adds an example to the command's help.
func (*resourcesCommand) Help() string {
	return `Examples:

	limeric study resources dev.conllu --resources induced --resources luIndex.xml
	limeric study resources --winograd WSCollection.xml --resources induced`
}

// Run surveys the resources. The built-in Brown clusters are always among them, unless others are given.
func (c *resourcesCommand) Run(ctx context.Context, std *streams) error {
	if c.Winograd != "" && (c.Paths != nil || c.Data != "") {
		return usagef("--winograd takes the place of other documents")
	}
	return c.report(std, slices.Concat(c.Paths, c.Resources, []string{c.Winograd}), func() (*table.Report, error) {
		library, err := c.library()
		if err != nil {
			return nil, err
		}
		s := study.Corpus{Annotation: study.Predicted, Jobs: c.Jobs}
		if c.Winograd == "" {
			s, err = c.open(std, &c.studyFlags, "fast", c.Annotation)
		} else if s.Documents, err = readWinograd(std, c.Winograd); err == nil {
			s.Model, err = loadModel("fast")
		}
		if err != nil {
			return nil, err
		}
		return s.Resources(ctx, library, c.Winograd != "")
	})
}

func readWinograd(std *streams, path string) ([]*doc.Document, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fault.CannotRead(path, err)
	}
	defer f.Close()
	docs, leftOut, err := study.ReadWinograd(f)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(docs) == 0:
		return nil, fmt.Errorf("%s: no schema has its two answers in its text", path)
	case leftOut > 0:
		std.warnf("%s: %d of %d schemas are left out, as their answers are not in their text", path, leftOut,
			leftOut+len(docs))
	}
	return docs, nil
}
