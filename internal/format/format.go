// Package format reads and writes documents in every format that Limeric knows.
//
// It finds files, detects their formats and hands them to a package for each.
// Reading is lazy: memory holds one document at a time.
//
// It may import: base, doc, lang, text.
package format

import (
	"fmt"
	"iter"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/apf"
	"limeric/internal/format/brat"
	"limeric/internal/format/caption"
	"limeric/internal/format/conll"
	"limeric/internal/format/conllu"
	"limeric/internal/format/csv"
	"limeric/internal/format/docx"
	"limeric/internal/format/epub"
	"limeric/internal/format/fault"
	"limeric/internal/format/gap"
	"limeric/internal/format/html"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/litbank"
	"limeric/internal/format/mail"
	"limeric/internal/format/markdown"
	"limeric/internal/format/muc"
	"limeric/internal/format/ptb"
	"limeric/internal/format/source"
	"limeric/internal/format/xle"
)

// Error is the failure of one document or file. Documents yields no other kind,
// but for an unknown format or encoding.
type Error = fault.Error

type documents = iter.Seq2[*doc.Document, error]

// reader is a format that can be read.
type reader struct {
	name string
	// suffixes end the names of its files.
	suffixes []string
	// text, for a stand-off format, ends the name of the file with the text.
	text string
	read func(*source.File, ReadOptions) documents
}

var readers = []reader{
	{name: "text", suffixes: []string{".txt", ".text"}, read: whole(readText)},
	{name: "jsonl", suffixes: []string{".jsonl", ".jsonlines", ".ndjson", ".json"},
		read: func(f *source.File, opts ReadOptions) documents { return jsonl.Read(f, opts.Offsets, opts.TextField) }},
	{name: "csv", suffixes: []string{".csv", ".tsv"},
		read: func(f *source.File, opts ReadOptions) documents {
			return csv.Read(f, csv.Options{Column: opts.TextField, Quoting: opts.Quoting})
		}},
	{name: "markdown", suffixes: []string{".md", ".markdown"}, read: whole(markdown.Read)},
	{name: "html", suffixes: []string{".html", ".htm", ".xhtml"}, read: whole(html.Read)},
	{name: "docx", suffixes: []string{".docx"}, read: whole(docx.Read)},
	{name: "epub", suffixes: []string{".epub"}, read: whole(epub.Read)},
	{name: "mail", suffixes: []string{".eml", ".mbox", ".mbx"}, read: plain(mail.Read)},
	{name: "srt", suffixes: []string{".srt"}, read: whole(caption.Read)},
	{name: "vtt", suffixes: []string{".vtt"}, read: whole(caption.Read)},
	{name: "conllu", suffixes: []string{".conllu"}, read: plain(conllu.Read)},
	{name: "conll", suffixes: []string{".conll", "_conll"}, read: plain(conll.Read)},
	{name: "brat", suffixes: []string{".ann"}, text: ".txt", read: whole(brat.Read)},
	{name: "litbank", suffixes: []string{".ann"}, text: ".txt", read: whole(litbank.Read)},
	{name: "gap", suffixes: []string{".tsv"}, read: plain(gap.Read)},
	{name: "ptb", suffixes: []string{".ptb", ".mrg", ".parse", "_parse"}, read: whole(ptb.Read)},
	{name: "muc", suffixes: []string{".sgm", ".sgml"}, read: plain(muc.Read)},
	{name: "apf", suffixes: apf.Suffixes, text: ".sgm", read: whole(apf.Read)},
	{name: "xle", suffixes: []string{xle.Suffix}, read: whole(xle.Read)},
}

// plain adapts a reader that has no options.
func plain(read func(*source.File) documents) func(*source.File, ReadOptions) documents {
	return func(f *source.File, _ ReadOptions) documents { return read(f) }
}

// whole adapts a reader whose file is one document.
func whole(read func(*source.File) (*doc.Document, error)) func(*source.File, ReadOptions) documents {
	return func(f *source.File, _ ReadOptions) documents {
		return func(yield func(*doc.Document, error) bool) { yield(read(f)) }
	}
}

func readText(f *source.File) (*doc.Document, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	return &doc.Document{ID: f.Path, Text: text}, nil
}

// Readable lists the formats that can be read.
func Readable() []string {
	names := make([]string, len(readers))
	for i, r := range readers {
		names[i] = r.name
	}
	return names
}

// CheckReadable refuses a name that is neither empty nor that of a format that can be read.
func CheckReadable(name string) error {
	if name == "" {
		return nil
	}
	_, err := readerNamed(name)
	return err
}

func readerNamed(name string) (*reader, error) {
	for i := range readers {
		if readers[i].name == name {
			return &readers[i], nil
		}
	}
	return nil, fmt.Errorf("unknown input format %q: choose from %s", name, strings.Join(Readable(), ", "))
}

// hasSuffix reports whether path, less any ".gz", ends in one of the suffixes.
func hasSuffix(path string, suffixes ...string) bool {
	path = strings.ToLower(source.Uncompressed(path))
	for _, suffix := range suffixes {
		if strings.HasSuffix(path, suffix) {
			return true
		}
	}
	return false
}

// readerOf returns the first format whose files are named as path is, or nil.
func readerOf(path string) *reader {
	for i := range readers {
		if hasSuffix(path, readers[i].suffixes...) {
			return &readers[i]
		}
	}
	return nil
}
