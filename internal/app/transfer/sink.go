package transfer

import (
	"io"

	"limeric/internal/app/batch"
	"limeric/internal/base/atomicfile"
	"limeric/internal/base/terminal"
	"limeric/internal/doc"
)

// sink is where encoded documents go.
type sink interface {
	// put takes a document's bytes. d is nil for one that failed.
	put(d *doc.Document, data []byte) error
	commit() error
	// discard drops what has not been committed. It is called once, at the end.
	discard()
}

func (t *Transfer) open() (sink, error) {
	switch {
	case t.To == "brat":
		return t.newBratSink(), nil
	case t.Output == "":
		// Pretty has made its text safe, and has escapes of its own.
		return streamSink{t.Stdout, terminal.Is(t.Stdout) && t.To != "pretty"}, nil
	}
	return createFile(t.Output)
}

// createFile starts a file, which is compressed if its name says so. It holds the lock that a batch does.
func createFile(path string) (sink, error) {
	unlock, err := batch.Lock(path)
	if err != nil {
		return nil, err
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		unlock()
		return nil, err
	}
	return fileSink{file, batch.NewCompressor(path), unlock}, nil
}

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

// fileSink writes one file.
type fileSink struct {
	file       *atomicfile.File
	compressor batch.Compressor
	unlock     func()
}

func (s fileSink) put(d *doc.Document, data []byte) error {
	return streamSink{s.file, s.file.IsTerminal()}.put(d, s.compressor.Compress(data))
}

func (s fileSink) commit() error {
	if _, err := s.file.Write(s.compressor.End(nil)); err != nil {
		return err
	}
	return s.file.Commit()
}

func (s fileSink) discard() {
	s.file.Discard()
	s.unlock()
}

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
