package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"limeric/internal/batch"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/pretty"
	"limeric/internal/format/source"
	"limeric/internal/terminal"
)

// transferFlags are the flags of a command that reads documents and writes them again.
type transferFlags struct {
	Paths   []string    `arg:"" optional:"" name:"path" help:"Files or folders. With none, or with -, standard input."`
	From    string      `placeholder:"FORMAT" help:"Input format: ${readable}. Detected when absent."`
	To      string      `placeholder:"FORMAT" help:"Output format: ${writable}. When absent, what the name after -o implies, or else pretty on a terminal and jsonl elsewhere."`
	Output  string      `short:"o" placeholder:"FILE" help:"Write to this file, which appears only when it is whole. For brat, a folder."`
	Offsets source.Unit `enum:"codepoints,bytes,utf16" default:"codepoints" placeholder:"UNIT" help:"What offsets in JSON count: codepoints (the default), bytes or utf16."`
	Color   string      `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"When pretty has colour: auto (the default; heeds NO_COLOR), always or never."`
	Jobs    int         `placeholder:"N" help:"Documents to work on at once (default: one for each core)."`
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
}

// plan checks the flags and chooses the output format. It touches no file.
// With marked, the text format shows the mentions.
func (f *transferFlags) plan(std *streams, marked bool) (*transfer, error) {
	if err := checkShared(f.From, f.Jobs); err != nil {
		return nil, err
	}
	if f.Output == "-" {
		f.Output = ""
	}
	t := &transfer{transferFlags: f, std: std, to: cmp.Or(f.To, format.Implied(f.Output), "jsonl")}
	t.read = format.ReadOptions{From: f.From, Offsets: f.Offsets, Stdin: std.in, Warn: func(m string) { std.warnf("%s", m) }}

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
	switch {
	case t.to == "brat" && f.Output == "":
		return nil, usagef("brat has two files for each document: name a folder with -o")
	case t.reads(f.Output):
		return nil, usagef("-o %s would overwrite an input: choose another name", f.Output)
	}
	return t, nil
}

// reads reports whether path is one of the input's files.
func (t *transfer) reads(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if t.inputs == nil {
		t.inputs = format.ListInputs(t.Paths, t.read)
	}
	return t.inputs.Has(info)
}

// run applies work to each document and writes it. A document that fails is
// reported, and the rest go on.
func (t *transfer) run(ctx context.Context, work batch.Work) error {
	out, err := t.open()
	if err != nil {
		return err
	}
	defer out.discard()
	if len(t.Paths) == 0 && terminal.Is(t.std.in) {
		t.std.warnf("reading standard input: type a text, and end it with Ctrl-D")
	}

	done, failed := 0, 0
	for d, err := range batch.Run(ctx, format.Documents(t.Paths, t.read), t.Jobs, work) {
		var data []byte
		if err == nil {
			data, err = t.encode(d)
		}
		if err == nil {
			done++
		} else {
			failed++
			d, data = nil, t.report(d, err)
		}
		if err := out.put(d, data); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// A run with nothing to show must not replace an earlier one's result.
	if done > 0 || failed == 0 {
		if err := out.commit(); err != nil {
			return err
		}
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

func (t *transfer) encode(d *doc.Document) (data []byte, err error) {
	err = batch.Protect(func() error {
		if data, err = t.encoder.Encode(d); err != nil {
			return &format.Error{Code: source.Unsupported, ID: d.ID, Err: err}
		}
		if t.audit {
			t.encoder.Audit(d)
		}
		return nil
	})
	return data, err
}

// report prints a failure, and returns what stands for the document in the
// output. d is nil where it could not be read.
func (t *transfer) report(d *doc.Document, err error) []byte {
	failure, ok := errors.AsType[*format.Error](err)
	if !ok {
		failure = &format.Error{Code: source.Internal, Err: err}
		if d != nil {
			failure.ID, failure.Origin = d.ID, d.Origin
		}
	}
	t.std.warnf("%v", failure)
	// Where the only input cannot be opened, there is no batch to keep a place in.
	if failure.Code == source.Unreadable && len(t.Paths) == 1 && failure.Path == t.Paths[0] {
		return nil
	}
	return t.encoder.EncodeError(failure)
}
