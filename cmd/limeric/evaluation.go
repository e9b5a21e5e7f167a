package main

import (
	"errors"
	"fmt"

	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/match"
)

// evaluationFlags are those of every command that holds a response to a key.
type evaluationFlags struct {
	Singletons bool   `help:"Keep the entities that have only one mention."`
	JSON       bool   `help:"Print the report as one JSON object."`
	Output     string `short:"o" help:"Write the report to a file. A name that ends in .json implies --json." placeholder:"FILE"`
	Jobs       int    `help:"Inputs to read at once (default: all)." placeholder:"N"`
	Model      string `help:"The model that made the response, to warn of documents that it trained on (default: the built-in ones)." placeholder:"NAME|FILE"`
	annotationFlags
}

// scoringFlags are those of the commands that compute scores.
type scoringFlags struct {
	Match match.Method `help:"How mentions are matched: exact (the default), head or partial." enum:"exact,head,partial" default:"exact" placeholder:"METHOD"`
	evaluationFlags
}

func (f *scoringFlags) settings() match.Settings {
	return match.Settings{Method: f.Match, Singletons: f.Singletons}
}

func (f *scoringFlags) needHeads() bool { return f.Match != match.Exact }

func (f *scoringFlags) score(r pairedResponse) (*evaluate.Report, error) {
	report, err := evaluate.Score(r.pairs, f.settings())
	if errors.Is(err, match.ErrNoHeads) {
		err = fmt.Errorf("%s: %w; give a key in CoNLL-U or CoNLL-2012 with trees, or use --match exact", r.Name, err)
	}
	return report, err
}
