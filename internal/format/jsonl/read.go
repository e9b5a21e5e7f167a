package jsonl

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// Read yields a document for each line of f that is not blank. Where f is an array, or
// objects that are spread over lines, it yields one for each item. A line or an item that
// is a string is a text. A fault in the syntax fails one line, but all the items that are left.
func Read(f *source.File, offsets position.Unit, textField string) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		entries := lines
		if spread(f) {
			entries = items
		}
		for e, err := range entries(f) {
			var d *doc.Document
			if err == nil {
				d, err = Decode(asObject(e.data), DecodeOptions{f.At(e.number), offsets, textField, f.SkipCoreference, f.OwnKeys})
				if err != nil {
					err = place(f, e.line, err)
				}
			}
			if !yield(d, err) {
				return
			}
		}
	}
}

// asObject makes a document of a bare string.
func asObject(value []byte) []byte {
	if bytes.HasPrefix(bytes.TrimSpace(value), []byte(`"`)) && json.Valid(value) {
		return slices.Concat([]byte(`{"text":`), value, []byte("}"))
	}
	return value
}

func place(f *source.File, line int, err error) error {
	failure := f.Fail("", err)
	failure.Line = line
	if lacking, ok := errors.AsType[noText](err); ok {
		failure.Err = fmt.Errorf("%w%s", lacking, lacking.advice())
	}
	return failure
}

// entry is the JSON of one document. Its number is that of its line or its item.
type entry struct {
	data         []byte
	number, line int
}

// spread reports whether f starts with an array, or with an object that goes on in the
// next line. It waits for that line only where the first plainly is unfinished.
func spread(f *source.File) bool {
	first := bytes.TrimSpace(f.PeekLine())
	switch {
	case len(first) == 0:
		return false
	// A comment or a fence above a .json file is one fault, and not one for each line.
	case first[0] == '[' || bytes.ContainsAny(first[:1], "/`") && f.Path != source.Stdin && f.Name(".json") == f.Stem():
		return true
	case first[0] != '{' || !bytes.ContainsAny(first[len(first)-1:], "{[,:"):
		return false
	}
	const enough = 64 << 10
	length, head := len(first), f.Peek(enough)
	value, err := newDecoder(bytes.NewBuffer(head)).ReadValue()
	// The buffer may end inside a long line of JSON Lines.
	return length == 1 || len(value) > length ||
		errors.Is(err, io.ErrUnexpectedEOF) && len(bytes.TrimSpace(head)) > length
}

func lines(f *source.File) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		for line, err := range f.Lines() {
			if (err != nil || !line.Blank()) && !yield(entry{[]byte(line.Text), line.Number, line.Number}, err) {
				return
			}
		}
	}
}

// items yields the values of f, and in place of an array its items, holding one at a time.
func items(f *source.File) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		in := &tracker{f: f, r: source.LookAhead(f, limit.Document, endsAString()), line: 1}
		dec := newDecoder(in)
		for number := 1; ; {
			var value jsontext.Value
			var err error
			if kind := dec.PeekKind(); kind == ']' || kind == '[' && dec.StackDepth() == 0 {
				_, err = dec.ReadToken()
			} else {
				value, err = dec.ReadValue()
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(entry{}, in.fail(f.At(number), err))
				}
				return
			}
			line := in.lineAt(dec.InputOffset() - int64(len(value)))
			if in.lineAt(dec.InputOffset()); value == nil {
				continue
			}
			if !yield(entry{value.Clone(), number, line}, nil) {
				return
			}
			number++
		}
	}
}

// endsAString returns a function that tells whether the next part of some JSON has a quotation mark that
// is not escaped.
func endsAString() func(part []byte) bool {
	escaped := false
	return func(part []byte) (found bool) {
		for _, c := range part {
			found, escaped = found || c == '"' && !escaped, c == '\\' && !escaped
		}
		return found
	}
}

// tracker keeps what a decoder has read since the last item, to tell lines and sizes.
type tracker struct {
	f    *source.File
	r    io.Reader
	held []byte
	// offset and line are those of the first byte held.
	offset int64
	line   int
	err    error
}

func (t *tracker) Read(p []byte) (n int, err error) {
	if t.err == nil {
		t.err = limit.Document.Check(len(t.held))
	}
	if t.err == nil {
		n, t.err = t.r.Read(p)
		t.held = append(t.held, p[:n]...)
	}
	return n, t.err
}

// lineAt forgets what lies before offset.
func (t *tracker) lineAt(offset int64) int {
	passed := t.held[:offset-t.offset]
	t.line += bytes.Count(passed, []byte("\n"))
	t.held, t.offset = t.held[len(passed):], offset
	return t.line
}

// fail places the fault that ends the file.
func (t *tracker) fail(id string, err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok || limit.Exceeded(t.err):
		return fault.CannotRead(t.f.Path, cmp.Or(t.err, err))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return t.f.Fail(id, fault.Errorf(t.line, "invalid JSON: the file is cut short"))
	}
	line := t.lineAt(max(syntax.ByteOffset, t.offset))
	// Wait for the rest of the word, which the advice depends on.
	rest := slices.Concat(t.held, t.f.Peek(max(len("Infinity")-len(t.held), 0)))
	return t.f.Fail(id, fault.Errorf(line, "invalid JSON: %w, so the rest of the file is not read",
		cause(syntax, rest)))
}
