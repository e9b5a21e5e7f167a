package main

import (
	"context"

	"limeric/internal/eval/bootstrap"
	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/scorecard"
)

type compareCommand struct {
	Key  string `arg:"" help:"The right answers: a file, a folder, or - for standard input."`
	A    string `arg:"" help:"One system's answers, in any format."`
	B    string `arg:"" help:"The other system's answers."`
	Seed uint64 `help:"The seed of the resamples (default: ${default})." default:"1" placeholder:"N"`
	scoringFlags
}

// Help adds an example to the command's help.
func (*compareCommand) Help() string {
	return `Example:

	limeric compare test.conllu before.jsonl after.jsonl`
}

// Run prints whether the two responses differ significantly.
func (c *compareCommand) Run(ctx context.Context, std *streams) error {
	e, err := c.load(ctx, std, c.needHeads(), c.Key, c.A, c.B)
	if err != nil {
		return err
	}
	comparison := scorecard.Comparison{Key: c.Key, Settings: c.settings(), Resamples: bootstrap.Resamples, Seed: c.Seed}
	for i, response := range e.responses {
		comparison.Responses[i] = response.Response
		if comparison.Reports[i], err = c.score(response); err != nil {
			return err
		}
	}
	comparison.Differences = evaluate.Compare(comparison.Reports[0], comparison.Reports[1], comparison.Resamples, c.Seed)
	return c.print(std, e, comparison)
}
