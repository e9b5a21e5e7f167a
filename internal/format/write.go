package format

import (
	"fmt"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/brat"
	"limeric/internal/format/conll"
	"limeric/internal/format/conllu"
	"limeric/internal/format/gap"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/pretty"
	"limeric/internal/format/ptb"
	"limeric/internal/format/source"
)

// WriteOptions says how to write.
type WriteOptions struct {
	// To names the format.
	To string
	// Offsets is what the offsets in JSON count.
	Offsets source.Unit
	// Style is for the pretty format.
	Style pretty.Style
	// Marked makes the text format put each mention in numbered brackets.
	Marked bool
}

// Encoder turns documents into the successive parts of one file. It is for one goroutine.
type Encoder struct {
	opts   WriteOptions
	writer *writer
	conllu *conllu.Encoder
	// started tells whether a document has been encoded.
	started bool
	lost    []string
}

// writer is a format that can be written.
type writer struct {
	name string
	// words tells that it is made of words, and summary that it is not meant to hold a document.
	words, summary bool
	encode         func(*Encoder, *doc.Document) ([]byte, error)
}

var writers = []writer{
	{name: "pretty", summary: true, encode: func(e *Encoder, d *doc.Document) ([]byte, error) {
		return e.spaced(pretty.Encode(d, e.opts.Style)), nil
	}},
	{name: "text", encode: (*Encoder).text},
	{name: "jsonl", encode: func(e *Encoder, d *doc.Document) ([]byte, error) { return jsonl.Encode(d, e.opts.Offsets), nil }},
	{name: "conllu", words: true, encode: func(e *Encoder, d *doc.Document) ([]byte, error) { return e.conllu.Encode(d), nil }},
	{name: "conll", words: true, encode: func(e *Encoder, d *doc.Document) ([]byte, error) { return conll.Encode(d, e.lose), nil }},
	{name: "brat", encode: func(_ *Encoder, d *doc.Document) ([]byte, error) { return brat.Encode(d), nil }},
	{name: "gap", summary: true, encode: func(_ *Encoder, d *doc.Document) ([]byte, error) { return gap.Encode(d) }},
	{name: "ptb", encode: func(_ *Encoder, d *doc.Document) ([]byte, error) { return ptb.Encode(d) }},
}

// Writable lists the formats that can be written.
func Writable() []string {
	names := make([]string, len(writers))
	for i, w := range writers {
		names[i] = w.name
	}
	return names
}

// Implied is the format that the name of an output file implies, or "".
func Implied(path string) string {
	for _, r := range readers {
		if hasSuffix(path, r.suffixes...) && slices.Contains(Writable(), r.name) {
			return r.name
		}
	}
	return ""
}

// NewEncoder fails only on a format that cannot be written.
func NewEncoder(opts WriteOptions) (*Encoder, error) {
	i := slices.Index(Writable(), opts.To)
	if i < 0 {
		return nil, fmt.Errorf("unknown output format %q: choose from %s", opts.To, strings.Join(Writable(), ", "))
	}
	e := &Encoder{opts: opts, writer: &writers[i]}
	e.conllu = conllu.NewEncoder(e.lose)
	return e, nil
}

// NeedsWords reports whether documents must have their sentences.
func (e *Encoder) NeedsWords() bool { return e.writer.words }

// Encode returns d in the format. For brat that is the .ann file, and d's text goes beside it.
func (e *Encoder) Encode(d *doc.Document) ([]byte, error) {
	data, err := e.writer.encode(e, d)
	e.started = e.started || len(data) > 0
	return data, err
}

// EncodeError returns what stands for a document that failed, which in most formats is nothing.
func (e *Encoder) EncodeError(failure *Error) []byte {
	if e.opts.To != "jsonl" {
		return nil
	}
	return jsonl.EncodeError(failure)
}

// Audit adds to Lost the layers of d that the format has no place for.
func (e *Encoder) Audit(d *doc.Document) {
	if !e.writer.summary {
		for _, what := range unheld(d, e.opts.To) {
			e.lose(what)
		}
	}
}

// Lost names, once each, what has been left out so far.
func (e *Encoder) Lost() []string { return e.lost }

func (e *Encoder) lose(what string) {
	if !slices.Contains(e.lost, what) {
		e.lost = append(e.lost, what)
	}
}

func (e *Encoder) text(d *doc.Document) ([]byte, error) {
	text := d.Text
	if e.opts.Marked {
		text = pretty.Marked(d)
	}
	if text == "" {
		return nil, nil
	}
	return e.spaced([]byte(strings.TrimSuffix(text, "\n") + "\n")), nil
}

// spaced puts a blank line between documents.
func (e *Encoder) spaced(data []byte) []byte {
	if e.started {
		return slices.Insert(data, 0, '\n')
	}
	return data
}

// ForgetCoreference removes the input's coreference from d, and from what its
// reader kept for a writer. It returns the mentions' spans, each as an entity of
// its own, in reading order and once each.
func ForgetCoreference(d *doc.Document) []doc.Entity {
	if o, ok := d.Origin.(interface{ DropCoreference() }); ok {
		o.DropCoreference()
	}
	var spans []doc.Span
	for _, e := range d.Entities {
		for _, m := range e.Mentions {
			if m.Len() > 0 {
				spans = append(spans, m.Span)
			}
		}
	}
	d.Entities = nil
	slices.SortFunc(spans, doc.Span.Compare)
	var mentions []doc.Entity
	for _, s := range slices.Compact(spans) {
		mentions = append(mentions, doc.Entity{Mentions: []doc.Mention{{Span: s}}})
	}
	return mentions
}
