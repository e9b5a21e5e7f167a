package main

import (
	"cmp"
	"context"
	"io"
	"iter"

	"limeric/internal/app/transfer"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/position"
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
	s, err := c.service(c.Jobs)
	if err != nil {
		return err
	}
	// Reading ahead lets Ctrl-C end a stream that is waiting for its input.
	s.Defaults.Singletons, s.Defaults.Explain, s.ReadAhead = c.Singletons, c.Explain, true
	offsets := func(text string) func(int) int { return position.NewOffsets(text, c.Offsets).FromByte }
	return t.Stream(ctx, func(id string, text io.Reader) iter.Seq2[[]doc.Record, error] {
		return s.Stream(ctx, &doc.Document{ID: id}, text, offsets)
	}, c.Spans)
}
