package main

import (
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"

	"limeric/internal/base/atomicfile"
	"limeric/internal/base/terminal"
	"limeric/internal/doc"
)

// sink is where encoded documents go.
type sink interface {
	// put takes a document's bytes. d is nil for one that failed.
	put(d *doc.Document, data []byte) error
	commit() error
	// discard drops what has not been committed.
	discard()
}

func (t *transfer) open() (sink, error) {
	switch {
	case t.to == "brat":
		return &bratSink{target: t.Output, reads: t.reads, taken: map[string]bool{}}, nil
	case t.Output == "":
		// Pretty has made its text safe, and has escapes of its own.
		return streamSink{t.std.out, terminal.Is(t.std.out) && t.to != "pretty"}, nil
	}
	return createFile(t.Output)
}

// createFile starts a file, which is gzipped if its name says so.
func createFile(path string) (sink, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	if isGzip(path) {
		return fileSink{file, gzip.NewWriter(file)}, nil
	}
	return fileSink{file, file}, nil
}

func isGzip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gz") }

// streamSink writes each document at once, so that a program can wait for its answer.
type streamSink struct {
	w        io.Writer
	sanitize bool
}

func (s streamSink) put(_ *doc.Document, data []byte) error {
	if s.sanitize {
		data = []byte(terminal.Safe(string(data)))
	}
	_, err := s.w.Write(data)
	return err
}

func (streamSink) commit() error { return nil }
func (streamSink) discard()      {}

// fileSink writes one file, through w.
type fileSink struct {
	file *atomicfile.File
	w    io.Writer
}

func (s fileSink) put(d *doc.Document, data []byte) error {
	return streamSink{s.w, s.file.IsTerminal()}.put(d, data)
}

func (s fileSink) commit() error {
	if z, ok := s.w.(*gzip.Writer); ok {
		if err := z.Close(); err != nil {
			return err
		}
	}
	return s.file.Commit()
}

func (s fileSink) discard() { s.file.Discard() }
