package main

import (
	"context"
	"fmt"

	"limeric/internal/eval/analysis"
	"limeric/internal/eval/scorecard"
	"limeric/internal/format/gap"
)

type errorsCommand struct {
	Key      string `arg:"" help:"The right answers: a file, a folder, or - for standard input."`
	Response string `arg:"" help:"A system's answers, in any format."`
	To       string `help:"The form of the report: pretty, or html for a page with every error. A name after -o that ends in .html implies it." enum:",pretty,html" default:"" placeholder:"FORMAT"`
	Examples int    `help:"How many errors of each class to show (default: ${default})." default:"2" placeholder:"N"`
	evaluationFlags
}

// Help adds examples to the command's help.
func (*errorsCommand) Help() string {
	return `Examples:

	limeric errors dev.conllu response.jsonl --examples 10
	limeric errors dev.conllu response.jsonl -o errors.html`
}

// Run prints the response's errors by class.
func (c *errorsCommand) Run(ctx context.Context, std *streams) error {
	switch {
	case c.JSON && c.To != "":
		return usagef("--json and --to cannot be used together")
	case c.Examples < 0:
		return usagef("--examples cannot be negative")
	}
	e, err := c.load(ctx, std, true, c.Key, c.Response)
	if err != nil {
		return err
	}
	report := scorecard.Errors{
		Key: c.Key, Response: e.responses[0].Response,
		Singletons: c.Singletons, Examples: c.Examples, Offsets: c.Offsets,
	}
	for _, pair := range e.responses[0].pairs {
		if gap.OnlyAnswers(pair.Response) {
			return fmt.Errorf("%s holds only GAP's answers, and errors needs entities: use score, or resolve with --to jsonl",
				c.Response)
		}
		report.Documents = append(report.Documents, analysis.Analyze(pair, c.Singletons))
	}
	if c.To == "pretty" {
		return c.deliver(std, e, report.Text())
	}
	if !c.wantsPage() {
		return c.print(std, e, report)
	}
	page, err := report.HTML()
	if err != nil {
		return err
	}
	return c.deliver(std, e, page)
}

func (c *errorsCommand) wantsPage() bool {
	if c.To != "" || c.JSON {
		return c.To == "html"
	}
	extension := extensionOf(c.Output)
	return extension == ".html" || extension == ".htm"
}
