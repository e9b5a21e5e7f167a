package transfer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"limeric/internal/app/batch"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
)

// Streamer yields the records of a text as it comes.
type Streamer func(id string, text io.Reader) iter.Seq2[[]doc.Record, error]

// Stream writes the records of each input as JSON Lines, and then one that ends it.
// With spans, a mention has those of its head and its name.
func (t *Transfer) Stream(ctx context.Context, resolve Streamer, spans bool) error {
	out, err := t.open()
	if err != nil {
		return err
	}
	defer out.discard()
	var (
		lines   []byte
		id      string
		outcome error
		shown   bool
	)
	// Opening an input waits for its first bytes.
	for f, failure := range awaitEach(ctx, format.Texts(t.Paths, t.Read)) {
		if failure == nil {
			id = f.Path
			text := &languageWatch{Reader: f.Checked(), warn: func() { t.warnForeign(foreignWarning(f.Path)) }}
			failure = batch.Protect(func() error {
				for records, failure := range resolve(id, text) {
					lines = jsonl.AppendRecords(lines[:0], records, spans)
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
			outcome = ErrReported
		} else {
			shown = true
		}
		if err := out.put(nil, t.endOfStream(id, failure)); err != nil {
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
	if err := out.commit(); err != nil {
		return err
	}
	return cmp.Or(t.markOutput(), outcome)
}

// endOfStream also reports the failure, if there is one.
func (t *Transfer) endOfStream(id string, err error) []byte {
	if err == nil {
		return jsonl.AppendEnd(nil, id, nil)
	}
	failure, ok := errors.AsType[*format.Error](err)
	if !ok {
		failure = &format.Error{Code: fault.Internal, ID: id, Err: err}
	}
	t.Warn(failure.Error())
	return jsonl.AppendEnd(nil, failure.ID, failure)
}

// awaitEach ends a sequence with ctx, even while it is blocked on its input.
func awaitEach[K, V any](ctx context.Context, items iter.Seq2[K, V]) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		next, stop := iter.Pull2(items)
		var k K
		var v V
		var ok bool
		for {
			pulled := make(chan struct{})
			go func() { k, v, ok = next(); close(pulled) }()
			select {
			case <-pulled:
			case <-ctx.Done():
				go func() { <-pulled; stop() }() // The two must not run at once.
				return
			}
			if !ok || !yield(k, v) {
				stop()
				return
			}
		}
	}
}
