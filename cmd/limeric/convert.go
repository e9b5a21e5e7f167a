package main

import (
	"context"

	"limeric/internal/doc"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/words"
	"limeric/internal/text/segment"
)

type convertCommand struct {
	transferFlags
}

// Help adds examples to the command's help.
func (*convertCommand) Help() string {
	return `Examples:

	limeric convert corpus.conllu -o corpus.jsonl
	limeric convert --to pretty dev.v4_gold_conll
	limeric convert resolved.jsonl --to brat -o to-correct/`
}

// Run writes the documents in another format.
func (c *convertCommand) Run(ctx context.Context, std *streams) error {
	t, err := c.plan(ctx, std, false)
	if err != nil {
		return err
	}
	t.Audit, t.Read.OwnKeys = true, true
	return t.Run(ctx, func(_ context.Context, d *doc.Document) error {
		// JSON passes them through as they are.
		if t.To != "jsonl" {
			if err := jsonl.ReadQuotations(d); err != nil {
				return err
			}
		}
		if d.Sentences == nil && t.NeedsWords() {
			segment.Document(d)
			words.Fit(d)
		}
		return nil
	})
}
