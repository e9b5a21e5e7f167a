package main

import (
	"cmp"
	"context"
	"io"
	"iter"

	"limeric/internal/app/transfer"
	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/position"
	"limeric/internal/pipeline"
)

// stream writes the records of each input as they come, and then one that ends it.
func (c *resolveCommand) stream(ctx context.Context, t *transfer.Transfer) error {
	switch {
	case cmp.Or(c.From, "text") != "text":
		return usagef("--stream reads plain text, and not %s", c.From)
	case cmp.Or(c.To, format.Implied(c.Output), "jsonl") != "jsonl":
		return usagef("--stream writes JSON Lines, and not %s", t.To)
	case c.TextField != "":
		return usagef("--stream reads plain text, which has no fields")
	case c.Mentions == "given":
		return usagef("--stream reads plain text, which gives no mentions")
	}
	t.To = "jsonl" // On a terminal too.
	hints, err := c.hints()
	if err != nil {
		return err
	}
	model, err := loadModel(c.Model)
	if err != nil {
		return err
	}
	if err := c.checkScheme(model); err != nil {
		return err
	}
	opts := pipeline.StreamOptions{
		// Reading ahead also lets Ctrl-C end a stream that is waiting for its input.
		ReadAhead: true,
		Options:   pipeline.Options{Singletons: c.Singletons, Explain: c.Explain, Roster: hints, Scheme: c.Scheme, Jobs: parallel.Jobs(c.Jobs)},
		Counter:   func(text string) func(int) int { return position.NewOffsets(text, c.Offsets).FromByte },
	}
	return t.Stream(ctx, func(id string, text io.Reader) iter.Seq2[[]doc.Record, error] {
		opts.ID = id
		return model.Stream(ctx, text, opts)
	}, c.Spans)
}
