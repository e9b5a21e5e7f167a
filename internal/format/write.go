package format

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/brat"
	"limeric/internal/format/casttable"
	"limeric/internal/format/conll"
	"limeric/internal/format/csv"
	"limeric/internal/format/gap"
	"limeric/internal/format/html"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/network"
	"limeric/internal/format/position"
	"limeric/internal/format/pretty"
	"limeric/internal/format/ptb"
	"limeric/internal/format/words"
)

// WriteOptions says how to write.
type WriteOptions struct {
	// To names the format.
	To string
	// Offsets is what the offsets in JSON count.
	Offsets position.Unit
	// Style is for the pretty format.
	Style pretty.Style
	// Marked makes the text format put each mention in numbered brackets.
	Marked bool
	// Tabs parts the cells of the quotations, the profiles or the cast with tabs, and not with commas.
	Tabs bool
}

// writer is a format that can be written.
type writer struct {
	name string
	// suffixes end the names that imply it, where those are not its reader's.
	suffixes []string
	// words tells that it is made of words, and summary that it is not meant to hold a document.
	words, summary bool
	// profiles tells that it shows those.
	profiles bool
	// graph is set for a format of networks.
	graph *network.Syntax
	// encode is nil for those and for CoNLL-U, where a document depends on the ones before it.
	encode func(*doc.Document, WriteOptions, words.Lose) ([]byte, error)
	// write is encode for a long document, which it never holds whole. It may be nil.
	write func(io.Writer, *doc.Document, WriteOptions) error
	// head and tail stand around the documents, and between parts each from the next.
	head    func(WriteOptions) string
	tail    func() string
	between string
}

var writers = []writer{
	{name: "pretty", summary: true, between: "\n",
		encode: func(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
			return pretty.Encode(d, opts.Style), nil
		}},
	{name: "text", suffixes: []string{".md", ".markdown", ".srt", ".vtt"}, between: "\n", encode: encodeText},
	{name: "jsonl", encode: func(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
		return jsonl.Encode(d, opts.Offsets), nil
	}, write: func(w io.Writer, d *doc.Document, opts WriteOptions) error { return jsonl.Write(w, d, opts.Offsets) }},
	mentionTable("csv", ','),
	mentionTable("tsv", '\t'),
	{name: "quotations", summary: true, head: header(csv.QuotationsHeader),
		encode: func(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
			return csv.EncodeQuotations(d, cmp.Or(d.Options.Offsets, opts.Offsets), opts.separator()), nil
		}},
	{name: "profiles", summary: true, profiles: true, head: header(csv.ProfilesHeader),
		encode: func(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
			return csv.EncodeProfiles(d, opts.separator())
		}},
	{name: "cast", summary: true, head: header(casttable.Header),
		encode: func(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
			return casttable.Encode(d, opts.separator()), nil
		}},
	{name: "gexf", suffixes: []string{".gexf"}, summary: true, graph: network.GEXF, head: fixed(network.GEXF.Head)},
	{name: "graphml", suffixes: []string{".graphml"}, summary: true, graph: network.GraphML,
		head: fixed(network.GraphML.Head)},
	{name: "html", summary: true, profiles: true, head: fixed(html.Head), tail: html.Tail,
		encode: optionless(html.Encode)},
	{name: "conllu", words: true},
	{name: "conll", words: true, encode: func(d *doc.Document, _ WriteOptions, lose words.Lose) ([]byte, error) {
		return conll.Encode(d, lose), nil
	}},
	{name: "brat", encode: func(d *doc.Document, _ WriteOptions, _ words.Lose) ([]byte, error) {
		return brat.Encode(d), nil
	}},
	{name: "gap", summary: true, encode: optionless(gap.Encode)},
	{name: "ptb", encode: optionless(ptb.Encode)},
	{name: "fstructure", words: true, summary: true, between: "\n", encode: optionless(encodeFStructures)},
}

func mentionTable(name string, separator rune) writer {
	return writer{
		name: name, suffixes: []string{"." + name}, summary: true,
		head: func(WriteOptions) string { return strings.ReplaceAll(csv.Header, ",", string(separator)) },
		encode: func(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
			return csv.Encode(d, cmp.Or(d.Options.Offsets, opts.Offsets), separator), nil
		},
	}
}

func (opts WriteOptions) separator() rune {
	if opts.Tabs {
		return '\t'
	}
	return ','
}

func header(names string) func(WriteOptions) string {
	return func(opts WriteOptions) string { return strings.ReplaceAll(names, ",", string(opts.separator())) }
}

func fixed(head func() string) func(WriteOptions) string {
	return func(WriteOptions) string { return head() }
}

func optionless(
	encode func(*doc.Document) ([]byte, error),
) func(*doc.Document, WriteOptions, words.Lose) ([]byte, error) {
	return func(d *doc.Document, _ WriteOptions, _ words.Lose) ([]byte, error) { return encode(d) }
}

// Writable lists the formats that can be written.
func Writable() []string {
	names := make([]string, len(writers))
	for i, w := range writers {
		names[i] = w.name
	}
	return names
}

// Implied is the format that the name of an output file implies, or "". It may be one
// that cannot be written: a .docx file that held anything else would not open.
func Implied(path string) string {
	for _, w := range writers {
		if hasSuffix(path, w.suffixes...) {
			return w.name
		}
	}
	if name := nameOf(readerOf(path)); name == "docx" || slices.Contains(Writable(), name) {
		return name
	}
	return ""
}

func encodeText(d *doc.Document, opts WriteOptions, _ words.Lose) ([]byte, error) {
	text := d.Text
	if opts.Marked {
		text = pretty.Marked(d)
	}
	if text == "" {
		return nil, nil
	}
	return []byte(strings.TrimSuffix(text, "\n") + "\n"), nil
}
