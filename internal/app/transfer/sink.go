package transfer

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

func (t *Transfer) open() (sink, error) {
	switch {
	case t.To == "brat":
		return &bratSink{target: t.Output, reads: t.reads, taken: map[string]bool{}}, nil
	case t.Output == "":
		// Pretty has made its text safe, and has escapes of its own.
		return streamSink{t.Stdout, terminal.Is(t.Stdout) && t.To != "pretty"}, nil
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

// WriteFile puts data at path, whole or not at all, and compressed if the name says so.
func WriteFile(path string, data []byte) error {
	out, err := createFile(path)
	if err != nil {
		return err
	}
	defer out.discard()
	if err := out.put(nil, data); err != nil {
		return err
	}
	return out.commit()
}

// Print writes data, which is made safe where w is a terminal.
func Print(w io.Writer, data []byte) error { return streamSink{w, terminal.Is(w)}.put(nil, data) }
