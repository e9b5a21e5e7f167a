package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"limeric/internal/app/batch"
	"limeric/internal/base/terminal"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/pretty"
	"limeric/internal/format/source"
)

// transferFlags are the flags of a command that reads documents and writes them again.
type transferFlags struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"Files or folders. With none, or with -, standard input."`
	To     string   `placeholder:"FORMAT" help:"Output format: ${writable}. When absent, what the name after -o implies, or else pretty on a terminal and jsonl elsewhere."`
	Output string   `short:"o" placeholder:"FILE" help:"Write to this file, which appears only when it is whole. An interrupted run goes on from FILE.partial. For brat, a folder."`
	Color  string   `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"When pretty has colour: auto (the default; heeds NO_COLOR), always or never."`
	Jobs   int      `placeholder:"N" help:"Documents to work on at once (default: one for each core)."`
	annotationFlags
	textFieldFlag

	// parsed is the command line, whose other flags tell one run's work from another's.
	parsed *kong.Context
}

// transfer carries a batch from its input to its output.
type transfer struct {
	*transferFlags
	std     *streams
	read    format.ReadOptions
	to      string
	encoder *format.Encoder
	// inputs is listed when an output first proves to exist.
	inputs format.Inputs
	// audit reports every layer that the output lacks, and not only lost mentions.
	audit bool
	// warnForeign, where it is set, hears of each text that is not English.
	warnForeign func(message string)
}

// plan checks the flags and chooses the output format. It changes no file.
// With marked, the text format shows the mentions.
func (f *transferFlags) plan(std *streams, marked bool) (*transfer, error) {
	if err := checkShared(f.From, f.Jobs); err != nil {
		return nil, err
	}
	if isStandardOutput(f.Output) {
		f.Output = ""
	}
	t := &transfer{transferFlags: f, std: std, to: cmp.Or(f.To, format.Implied(f.Output), "jsonl")}
	t.read = f.readOptions(std)
	t.read.TextField = f.TextField

	style := pretty.Style{Color: f.Color == "always"}
	if f.Output == "" && terminal.Is(std.out) {
		t.to = cmp.Or(f.To, "pretty")
		style.Width = terminal.Width(std.out)
		style.Color = f.Color != "never" && terminal.Color(std.out) || style.Color
	}
	var err error
	if t.encoder, err = format.NewEncoder(format.WriteOptions{To: t.to, Offsets: f.Offsets, Style: style, Marked: marked}); err != nil {
		return nil, usageError{err}
	}
	if err := t.checkOutput(); err != nil {
		return nil, err
	}
	return t, nil
}

// expectEnglish is for a command that resolves.
func (t *transfer) expectEnglish() {
	t.warnForeign = format.Sparing(t.read.Warn)
}

// run applies work to each document and writes it. A document that fails is
// reported, and the rest go on.
func (t *transfer) run(ctx context.Context, work batch.Work) error {
	return t.carry(ctx, func(ctx context.Context, d *doc.Document) (format.Part, error) {
		if err := work(ctx, d); err != nil {
			return format.Part{}, err
		}
		part, err := t.encoder.Prepare(d)
		if err != nil {
			err = &format.Error{Code: source.Unsupported, ID: d.ID, Err: err}
		}
		return part, err
	})
}

// runEncoding is run for work that gives a document's bytes itself.
func (t *transfer) runEncoding(ctx context.Context, work func(context.Context, *doc.Document) ([]byte, error)) error {
	return t.carry(ctx, func(ctx context.Context, d *doc.Document) (format.Part, error) {
		data, err := work(ctx, d)
		return format.Part{Data: data}, err
	})
}

func (t *transfer) carry(ctx context.Context, work preparation) error {
	out, err := t.openOutput()
	if err != nil {
		return err
	}
	if len(t.Paths) == 0 && terminal.Is(t.std.in) {
		t.std.warnf("reading standard input: type a text, and end it with Ctrl-D")
	}
	done, failed, err := t.writeAll(ctx, work, out)
	if err == nil {
		err = t.confirmEnd(ctx)
	}
	// A run with nothing to show must not replace an earlier one's result.
	if err == nil && (done > 0 || failed == 0) {
		err = out.commit()
	}
	if err := out.close(err); err != nil {
		return err
	}
	if lost := t.encoder.Lost(); lost != nil {
		t.std.warnf("left out what %s cannot hold: %s", t.to, strings.Join(lost, "; "))
	}
	if failed == 0 {
		return nil
	}
	if done+failed > 1 {
		t.std.warnf("%d of %d documents failed", failed, done+failed)
	}
	return errReported
}

// confirmEnd returns the error of ctx, once the input has ended. Ctrl-C also kills whatever
// feeds a pipe, whose end may be seen before the signal is. That must not pass for a whole input.
func (t *transfer) confirmEnd(ctx context.Context) error {
	const signalLag = 100 * time.Millisecond
	if t.Output != "" && ctx.Err() == nil && format.Size(t.Paths, t.read) == 0 {
		select {
		case <-ctx.Done():
		case <-time.After(signalLag):
		}
	}
	return ctx.Err()
}

// writeAll puts each document in the output, or keeps the one that is there.
func (t *transfer) writeAll(ctx context.Context, work preparation, out *output) (done, failed int, err error) {
	advance, stop := t.showProgress()
	defer stop()
	for k := range batch.Run(ctx, t.tasks(work, out.partial), t.Jobs) {
		var failure string
		if k.kept != nil {
			failure, err = k.kept.Failure, out.keep(k)
		} else {
			failure, err = t.write(k, out)
		}
		if k.foreign {
			t.warnForeign(foreignWarning(k.doc.ID))
		}
		if failure == "" {
			done++
		} else {
			failed++
			t.std.warn(failure)
		}
		if err != nil {
			return done, failed, err
		}
		advance(k.consumed, k.kept != nil)
	}
	return done, failed, ctx.Err()
}

// write puts a task's document in the output, or what stands for one that failed.
func (t *transfer) write(k *task, out *output) (failure string, err error) {
	// Where the only input cannot be opened, there is no batch to keep a place in.
	// Nor is a wrong folder or a missing disk a reason to drop an earlier run's work.
	if cause, ok := errors.AsType[*format.Error](k.err); ok && k.first && cause.Code == source.Unreadable &&
		(len(t.Paths) == 1 && cause.Path == t.Paths[0] || out.hasEarlier()) {
		return cause.Error(), errReported
	}
	if err := out.resume(); err != nil {
		return "", err
	}
	var data []byte
	if k.err == nil {
		k.err = batch.Protect(func() error {
			if data = t.encoder.Join(k.part); t.audit {
				t.encoder.Audit(k.doc)
			}
			return nil
		})
	}
	if k.err == nil {
		return "", out.put(k.doc, batch.Record{Input: k.input, Data: data})
	}
	cause := k.failure()
	return cause.Error(), out.put(nil, batch.Record{Input: k.input, Failure: cause.Error(), Data: t.encoder.EncodeError(cause)})
}

// showProgress starts a bar on a terminal, unless the results go there too.
func (t *transfer) showProgress() (advance func(consumed int64, skipped bool), stop func()) {
	screen := t.std.err
	if !terminal.Is(screen) || t.Output == "" && terminal.Is(t.std.out) || len(t.Paths) == 0 && terminal.Is(t.std.in) {
		return func(int64, bool) {}, func() {}
	}
	setMessages := func(w io.Writer) {
		t.std.mu.Lock()
		defer t.std.mu.Unlock()
		t.std.err = w
	}
	bar := terminal.StartProgress(screen)
	setMessages(bar)
	go func() { bar.SetTotal(format.Size(t.Paths, t.read)) }()
	return bar.Advance, func() {
		bar.Stop()
		setMessages(screen)
	}
}
