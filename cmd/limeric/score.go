package main

import (
	"context"
	"slices"

	"limeric/internal/eval/scorecard"
)

type scoreCommand struct {
	Key      string   `arg:"" help:"The right answers: a file, a folder, or - for standard input."`
	Response string   `arg:"" help:"A system's answers, in any format."`
	By       []string `help:"Also score each group: document, genre or both." enum:"document,genre" placeholder:"GROUP"`
	scoringFlags
}

// Help adds examples to the command's help.
func (*scoreCommand) Help() string {
	return `Examples:

	limeric score test.conllu response.jsonl --by genre
	limeric score test.conllu response.conllu --match head --json
	limeric score gap-validation.tsv gap-response.jsonl`
}

// Run prints the response's scores.
func (c *scoreCommand) Run(ctx context.Context, std *streams) error {
	e, err := c.load(ctx, std, c.needHeads(), c.Key, c.Response)
	if err != nil {
		return err
	}
	report, err := c.score(e.responses[0])
	if err != nil {
		return err
	}
	return c.print(std, e, scorecard.Scores{
		Key: c.Key, Response: e.responses[0].Response, Settings: c.settings(), Report: report,
		ByGenre: slices.Contains(c.By, "genre"), ByDocument: slices.Contains(c.By, "document"),
	})
}
