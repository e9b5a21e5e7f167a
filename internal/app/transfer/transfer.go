// Package transfer carries a batch of documents from its input to a stream, a file or a
// brat folder. It never replaces an input, and an output appears only when it is whole.
package transfer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"limeric/internal/app/batch"
	"limeric/internal/base/terminal"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
)

// Options says what to carry, and where.
type Options struct {
	Paths []string
	Read  format.ReadOptions
	// OtherInputs are the files that the work reads, such as a model.
	OtherInputs []fs.FileInfo

	// Output is the path to write. Where it is empty, the results go to Stdout.
	Output string
	Stdout io.Writer
	format.WriteOptions
	// Overwrite replaces even the brat files that someone else made or has changed.
	Overwrite bool

	// Jobs is how many documents are worked on at once. Zero is one for each core.
	Jobs int
	// Settings stands for all but the input that decides the output. A run goes on from
	// an interrupted one only where it is the same.
	Settings func() batch.Digest
	// Audit reports every layer that the output lacks, and not only lost mentions.
	Audit bool
	// English warns of the texts that are in another language.
	English bool

	// Redacted keeps all but its id from the line of a document that fails.
	Redacted bool
	// Written, unless it is nil, is told of each document that has gone to the output, in order.
	Written func(*doc.Document) error

	// Warn takes the messages, from any goroutine.
	Warn func(message string)
	// Progress is called as a run starts. It returns what hears of each document, and of the end.
	Progress func() (advance func(consumed int64, skipped bool), stop func())
}

// Transfer is one run. Its options may be changed until it starts, but for those of writing.
type Transfer struct {
	Options
	encoder *format.Encoder
	// inputs is listed when an output first proves to exist.
	inputs      format.Inputs
	warnForeign func(message string)
}

// ErrReported fails a run that has already said why.
var ErrReported = errors.New("failed")

// Refusal is the error for options that cannot be carried out.
type Refusal struct{ error }

func refusef(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// New checks the options. It changes no file.
func New(opts Options) (*Transfer, error) {
	encoder, err := format.NewEncoder(opts.WriteOptions)
	if err != nil {
		return nil, Refusal{err}
	}
	t := &Transfer{Options: opts, encoder: encoder, warnForeign: format.Sparing(opts.Warn)}
	return t, t.checkOutput()
}

// NeedsWords reports whether the output is made of a document's sentences.
func (t *Transfer) NeedsWords() bool { return t.encoder.NeedsWords() }

// NeedsProfiles reports whether the output shows the entities' profiles.
func (t *Transfer) NeedsProfiles() bool { return t.encoder.NeedsProfiles() }

func (t *Transfer) warnf(format string, args ...any) { t.Warn(fmt.Sprintf(format, args...)) }

// Run applies work to each document and writes it. A document that fails is
// reported, and the rest go on.
func (t *Transfer) Run(ctx context.Context, work batch.Work) error {
	return t.carry(ctx, func(ctx context.Context, d *doc.Document) (format.Part, error) {
		if err := work(ctx, d); err != nil {
			return format.Part{}, err
		}
		part, err := t.encoder.Prepare(d)
		if err != nil {
			err = &format.Error{Code: fault.Unsupported, ID: d.ID, Origin: d.Origin, Err: err}
		}
		return part, err
	})
}

// RunEncoding is Run for work that gives a document's bytes itself.
func (t *Transfer) RunEncoding(ctx context.Context, work func(context.Context, *doc.Document) ([]byte, error)) error {
	return t.carry(ctx, func(ctx context.Context, d *doc.Document) (format.Part, error) {
		data, err := work(ctx, d)
		return format.Part{Data: data}, err
	})
}

func (t *Transfer) carry(ctx context.Context, work preparation) error {
	out, err := t.openOutput()
	if err != nil {
		return err
	}
	if len(t.Paths) == 0 && terminal.Is(t.Read.Stdin) {
		t.warnf("reading standard input: type a text, and end it with Ctrl-D")
	}
	done, failed, err := t.writeAll(ctx, work, out)
	if err == nil {
		err = t.confirmEnd(ctx)
	}
	// A run with nothing to show must not replace an earlier one's result. A page begun on a stream is ended.
	if err == nil && (done > 0 || failed == 0 || t.Output == "" && t.encoder.State().Started) {
		if err = out.commit(); err == nil {
			err = t.markOutput()
		}
	}
	if err := out.close(err); err != nil {
		return err
	}
	if lost := t.encoder.Lost(); lost != nil {
		t.warnf("left out what %s cannot hold: %s", t.To, strings.Join(lost, "; "))
	}
	if failed == 0 {
		return nil
	}
	if done+failed > 1 {
		t.warnf("%d of %d documents failed", failed, done+failed)
	}
	return ErrReported
}

// confirmEnd returns the error of ctx, once the input has ended. Ctrl-C also kills whatever
// feeds a pipe, whose end may be seen before the signal is. That must not pass for a whole input.
func (t *Transfer) confirmEnd(ctx context.Context) error {
	const signalLag = 100 * time.Millisecond
	if t.Output != "" && ctx.Err() == nil && format.Size(t.Paths, t.Read) == 0 {
		select {
		case <-ctx.Done():
		case <-time.After(signalLag):
		}
	}
	return ctx.Err()
}

// writeAll puts each document in the output, or keeps the one that is there.
func (t *Transfer) writeAll(ctx context.Context, work preparation, out *output) (done, failed int, err error) {
	advance, stop := t.Progress()
	defer stop()
	for k := range batch.Run(ctx, t.tasks(work, out.partial), t.Jobs) {
		var failure string
		if k.kept != nil {
			failure, err = k.kept.Failure, out.keep(k)
		} else {
			failure, err = t.write(ctx, k, out)
		}
		// The other documents of a brat folder still have their places.
		if errors.As(err, new(occupiedError)) {
			failure, err = err.Error(), nil
		}
		if k.foreign {
			t.warnForeign(foreignWarning(k.doc.ID))
		}
		if failure == "" {
			if done++; err == nil && t.Written != nil {
				err = t.Written(k.doc)
			}
		} else {
			failed++
			t.Warn(failure)
		}
		if err != nil {
			return done, failed, err
		}
		advance(k.consumed, k.kept != nil)
	}
	return done, failed, ctx.Err()
}

// write puts a task's document in the output, or what stands for one that failed.
func (t *Transfer) write(ctx context.Context, k *task, out *output) (failure string, err error) {
	// Where the only input cannot be opened, there is no batch to keep a place in.
	// Nor is a wrong folder or a missing disk a reason to drop an earlier run's work.
	if cause, ok := errors.AsType[*format.Error](k.err); ok && k.first && cause.Code == fault.Unreadable &&
		(len(t.Paths) == 1 && cause.Path == t.Paths[0] || out.hasEarlier()) {
		return cause.Error(), ErrReported
	}
	if err := out.resume(); err != nil {
		return "", err
	}
	if k.err == nil && k.part.Write != nil {
		// What has been written cannot be taken back, so a failure here ends the run.
		if err := batch.Protect(func() error { return k.part.Write(pieces{out, ctx}) }); err != nil {
			return "", err
		}
	}
	var data []byte
	if k.err == nil {
		k.err = batch.Protect(func() error {
			if data = t.encoder.Join(k.part); t.Audit {
				t.encoder.Audit(k.doc)
			}
			return nil
		})
	}
	if k.err == nil {
		return "", out.put(k.doc, batch.Record{Input: k.input, Data: data})
	}
	cause := k.failure()
	record := batch.Record{Input: k.input, Failure: cause.Error(), Data: t.encoder.EncodeError(cause)}
	if t.Redacted && record.Data != nil {
		// A message may quote the text.
		record.Data = jsonl.EncodeBareError(&format.Error{
			Code: cause.Code, Path: cause.Path, Line: cause.Line, ID: cause.ID, Origin: cause.Origin,
			Err: errors.New("the document failed, for a reason that went to standard error"),
		})
	}
	return record.Failure, out.put(nil, record)
}
