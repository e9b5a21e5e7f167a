package main

import (
	"cmp"
	"context"
	"errors"

	"limeric/internal/app/batch"
	"limeric/internal/base/parallel"
	"limeric/internal/base/terminal"
	"limeric/internal/format"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/source"
	"limeric/internal/pipeline"
)

// stream writes the records of each input as they come, and then one that ends it.
func (c *resolveCommand) stream(ctx context.Context, t *transfer) error {
	switch {
	case cmp.Or(c.From, "text") != "text":
		return usagef("--stream reads plain text, and not %s", c.From)
	case cmp.Or(c.To, format.Implied(c.Output), "jsonl") != "jsonl":
		return usagef("--stream writes JSON Lines, and not %s", t.to)
	case c.TextField != "":
		return usagef("--stream reads plain text, which has no fields")
	case c.Mentions == "given":
		return usagef("--stream reads plain text, which gives no mentions")
	}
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
	var out sink = streamSink{t.std.out, terminal.Is(t.std.out)}
	if c.Output != "" {
		if out, err = createFile(c.Output); err != nil {
			return err
		}
	}
	defer out.discard()
	opts := pipeline.StreamOptions{
		// Reading ahead also lets Ctrl-C end a stream that is waiting for its input.
		ReadAhead: true,
		Options:   pipeline.Options{Singletons: c.Singletons, Explain: c.Explain, Roster: hints, Scheme: c.Scheme, Jobs: parallel.Jobs(c.Jobs)},
		Counter:   func(text string) func(int) int { return source.NewOffsets(text, c.Offsets).FromByte },
	}
	var lines []byte
	var outcome error
	shown := false
	// Opening an input waits for its first bytes.
	for f, failure := range awaitEach(t.std, format.Texts(c.Paths, t.read)) {
		if failure == nil {
			opts.ID = f.Path
			text := &languageWatch{Reader: f.Checked(), warn: func() { t.warnForeign(foreignWarning(f.Path)) }}
			failure = batch.Protect(func() error {
				for records, failure := range model.Stream(ctx, text, opts) {
					lines = jsonl.AppendRecords(lines[:0], records, c.Spans)
					shown = shown || len(records) > 0
					if err = out.put(nil, lines); err != nil || failure != nil {
						return failure
					}
				}
				return nil
			})
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if failure != nil {
			outcome = errReported
		} else {
			shown = true
		}
		if err := out.put(nil, endOfStream(t.std, opts.ID, failure)); err != nil {
			return err
		}
	}
	if err := t.confirmEnd(ctx); err != nil {
		return err
	}
	// A run with nothing to show must not replace an earlier one's result.
	if !shown && outcome != nil {
		return outcome
	}
	return cmp.Or(out.commit(), outcome)
}

// endOfStream also reports the failure, if there is one.
func endOfStream(std *streams, id string, err error) []byte {
	if err == nil {
		return jsonl.AppendEnd(nil, id, nil)
	}
	failure, ok := errors.AsType[*format.Error](err)
	if !ok {
		failure = &format.Error{Code: source.Internal, ID: id, Err: err}
	}
	std.warnf("%v", failure)
	return jsonl.AppendEnd(nil, failure.ID, failure)
}
