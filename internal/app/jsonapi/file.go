package jsonapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"limeric/internal/base/limit"
	"limeric/internal/base/pace"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/source"
)

// File is a document in any format that the command reads from one file.
type File struct {
	// Name gives the format, as a path does, and the id. It is never opened.
	Name    string
	Content []byte
	// Options, unless it is empty, is a JSON object: a document's "options", and the flags for reading.
	Options []byte
}

// markupPerText is how many times larger than its text the parts of a Word file or an e-book may be.
const markupPerText = 16

// read returns the file's document, with its options set, and what the reader found.
func (a *Answerer) read(ctx context.Context, f *File) (*doc.Document, reading, error) {
	var found reading
	invalid := func(err error) (*doc.Document, reading, error) {
		return nil, found, &fault.Error{Code: fault.InvalidOption, ID: f.Name, Err: err}
	}
	opts, own, err := splitOptions(f.Options)
	if err != nil {
		return invalid(err)
	}
	opts.Warn = func(message string) { found.Warnings = append(found.Warnings, message) }
	tooLarge := limit.Request.At(a.MaxText, "the unpacked text")
	text, markup := &unpacking{ctx: ctx, limit: tooLarge}, &unpacking{ctx: ctx}
	markup.limit = limit.Request.At(max(markupPerText*a.MaxText, limit.MiB), "the unpacked content")
	opts.Unpacking = func(r io.Reader, part bool) io.Reader {
		if part {
			return markup.reader(r)
		}
		return text.reader(r)
	}
	d, from, err := format.Document(f.Name, bytes.NewReader(f.Content), opts)
	if err != nil {
		return nil, found, err
	}
	if err := tooLarge.Check(len(d.Text)); err != nil {
		return nil, found, fault.CannotRead(f.Name, err)
	}
	if err := jsonl.SetOptions(d, own); err != nil {
		return invalid(err)
	}
	if found.Text, found.From = d.Text, "text"; d.Markup != nil {
		if found.From = from; d.Options.Hints.HasSpans() || !opts.SkipCoreference {
			return invalid(fmt.Errorf("a text in %s can have no given mentions, or spans in its hints", from))
		}
	}
	return d, found, nil
}

// reading is the answer to Read.
type reading struct {
	Text string `json:"text"`
	// From is the format that Text itself is in.
	From     string   `json:"from"`
	Warnings []string `json:"warnings,omitempty"`
}

// splitOptions parts the options for reading from the document's own.
func splitOptions(data []byte) (opts format.ReadOptions, own []byte, err error) {
	var all map[string]json.RawMessage
	if data = bytes.TrimPrefix(data, []byte(source.BOM)); len(data) > 0 && json.Unmarshal(data, &all) != nil {
		return opts, nil, errors.New(`"options" must be a JSON object`)
	}
	for _, option := range []struct {
		name  string
		value any
	}{{"from", &opts.From}, {"encoding", &opts.Encoding}, {"text-field", &opts.TextField}, {"quoting", &opts.Quoting}} {
		if value := all[option.name]; value != nil && json.Unmarshal(value, option.value) != nil {
			return opts, nil, fmt.Errorf("the option %q must be a string", option.name)
		}
		delete(all, option.name)
	}
	if err := opts.Quoting.Validate(); err != nil {
		return opts, nil, fmt.Errorf(`the option "quoting" %w`, err)
	}
	if err := errors.Join(format.CheckReadable(opts.From), opts.Encoding.Validate()); err != nil {
		return opts, nil, err
	}
	// These two bear on reading as well. A wrong value is refused with the rest.
	var mentions string
	_, _ = json.Unmarshal(all["mentions"], &mentions), json.Unmarshal(all["offsets"], &opts.Offsets)
	if opts.SkipCoreference = mentions != "given"; len(all) > 0 {
		own, err = json.Marshal(all)
	}
	return opts, own, err
}

// unpacking holds all that is unpacked of one file to a limit. It also pauses, since a small file may take long.
type unpacking struct {
	ctx   context.Context
	limit *limit.Limit
	n     int
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (u *unpacking) reader(r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := pace.Pause(u.ctx); err != nil {
			return 0, err
		}
		n, err := r.Read(p)
		u.n += n
		if over := u.limit.Check(u.n); over != nil {
			return 0, over
		}
		return n, err
	})
}
