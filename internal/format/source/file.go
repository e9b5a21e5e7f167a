// Package source is what every reader stands on: a file as decoded text, and its lines.
package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gabriel-vasile/mimetype"

	"limeric/internal/base/limit"
	"limeric/internal/format/charset"
	"limeric/internal/format/fault"
)

// Stdin is the path of standard input.
const Stdin = fault.Stdin

// BOM is the byte-order mark.
const BOM = charset.BOM

const (
	bufferSize = 64 << 10
	zipMagic   = "PK\x03\x04"
)

// File is an input, decompressed, in UTF-8 and less its byte-order mark.
type File struct {
	// Path is as the user gave it.
	Path string
	// HadBOM tells whether a UTF-8 byte-order mark was dropped.
	HadBOM bool
	Options

	raw     *counter
	r       *bufio.Reader
	archive *archive
	closer  io.Closer
	// size is that of a named file that is not compressed, and otherwise 0.
	size int
}

// Options says how to read a file.
type Options struct {
	// Encoding is that of a file with no byte-order mark. Where it is empty, a file is
	// UTF-8 or UTF-16, or else as it declares, or else Windows-1252.
	Encoding charset.Encoding
	// Undecoded, where it is set, tells by its first bytes a file whose parts name their own encodings.
	// Without a byte-order mark, its bytes are left as they are.
	Undecoded func(path string, head []byte) bool
	// Warn, where it is set, hears of what had to be guessed.
	Warn func(message string)
	// SkipCoreference asks the reader to leave the entities unread, so that
	// faults in them fail nothing.
	SkipCoreference bool
	// OwnKeys lets JSON have other things than annotation under the keys for that.
	OwnKeys bool
	// SpansOnly lets the reader keep no more than the text and the entities.
	SpansOnly bool
	// Unpacking may be nil.
	Unpacking Unpacking
}

// Open opens the file at path with no options.
func Open(path string) (*File, error) { return Options{}.Open(path) }

// Open opens the file at path. The caller closes it.
func (o Options) Open(path string) (*File, error) {
	r, err := os.Open(path)
	if err != nil {
		return nil, fault.CannotRead(path, err)
	}
	f, err := o.New(path, r)
	if err != nil {
		r.Close()
		return nil, err
	}
	f.closer = r
	return f, nil
}

// New reads r under the name path. Compression is known by the first bytes, and so is a file
// that is not text, which is refused. A zip archive is refused only once it is read as text.
func (o Options) New(path string, r io.Reader) (*File, error) {
	f := &File{Path: path, Options: o, raw: &counter{r: r}}
	stored := bufio.NewReaderSize(f.raw, bufferSize)
	if _, err := stored.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, fault.CannotRead(path, err)
	}
	file, _ := r.(*os.File)
	if z, err := decompress(stored); err != nil {
		return nil, fault.CannotRead(path, err)
	} else if z != nil {
		stored, file = bufio.NewReaderSize(o.Unpacking.Of(z, false), bufferSize), nil
	}
	if file != nil && path != Stdin {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			f.size = int(info.Size())
		}
	}
	if charset.StartsWith(stored, zipMagic) {
		head, _ := stored.Peek(charset.SniffSize) // A short file has fewer.
		f.archive = &archive{stored, charset.Refusal(path, head), mimetype.Detect(head).Extension(), file}
		f.r = bufio.NewReader(f.archive)
		return f, nil
	}
	f.HadBOM = charset.StartsWith(stored, BOM)
	head, _ := stored.Peek(stored.Buffered())
	if o.Undecoded != nil && o.Undecoded(path, head) { // They are in the buffer.
		o.Encoding = "utf-8"
	}
	text, err := o.Encoding.Decode(path, stored, func(line int) {
		f.Warnf(line, "this is not UTF-8, and is read as Windows-1252: if that is wrong, give --encoding")
	})
	if err != nil {
		return nil, f.Fail(path, err)
	}
	f.r = bufio.NewReaderSize(text, bufferSize)
	return f, nil
}

// Fail places err in f, as the failure of the document id. What err already
// says of its place is kept.
func (f *File) Fail(id string, err error) *fault.Error {
	e, ok := errors.AsType[*fault.Error](err)
	if !ok {
		e = &fault.Error{Code: fault.CodeOf(err, fault.Malformed), Err: err}
	}
	if e.Path == "" {
		e.Path = f.Path
		if errors.Is(e.Err, errNotUTF8) {
			e.Err = fmt.Errorf("%w, or name its encoding with --encoding", e.Err)
		}
	}
	if e.ID == "" {
		e.ID = id
	}
	return e
}

// Warnf tells of a guess that was made at a line.
func (f *File) Warnf(line int, format string, args ...any) {
	if f.Warn != nil {
		f.Warn(f.Fail("", fault.Errorf(line, format, args...)).Error())
	}
}

// counter also repeats an error, as a terminal does not repeat its end of input.
type counter struct {
	r   io.Reader
	n   int64
	err error
}

func (c *counter) Read(p []byte) (n int, _ error) {
	if c.err == nil {
		n, c.err = c.r.Read(p)
		c.n += int64(n)
	}
	return n, c.err
}

// Consumed is the bytes that have been taken from the file as it is stored. That
// is up to a buffer more than the reader has used.
func (f *File) Consumed() int64 { return f.raw.n }

// Read gives the text unchecked: see CheckText.
func (f *File) Read(p []byte) (int, error) { return f.r.Read(p) }

// PeekLine returns the next line that is not blank, or what the buffer holds of it,
// without consuming it. It waits for nothing after that line.
func (f *File) PeekLine() []byte {
	for n := 1; ; n = f.r.Buffered() + 1 {
		_, err := f.r.Peek(n)
		head := bytes.TrimLeft(f.Peek(f.r.Buffered()), " \t\r\n")
		if end := bytes.IndexAny(head, "\r\n"); end >= 0 {
			return head[:end]
		} else if err != nil {
			return head
		}
	}
}

// Peek returns up to n of the next bytes, and at most 64 KiB, without consuming
// them. They are valid until the next read.
func (f *File) Peek(n int) []byte {
	head, _ := f.r.Peek(min(n, bufferSize)) // The read that follows meets the error again.
	return head
}

// Fault returns the error, if any, that ends the file within its next n bytes.
func (f *File) Fault(n int) error {
	if _, err := f.r.Peek(min(n, bufferSize)); err != nil && !errors.Is(err, io.EOF) {
		return fault.CannotRead(f.Path, err)
	}
	return nil
}

// Close releases the file.
func (f *File) Close() error {
	if f.closer == nil {
		return nil
	}
	return f.closer.Close()
}

// Text returns the rest of the file, which must be UTF-8 text.
func (f *File) Text() (string, error) {
	if err := limit.Document.Check(f.size); err != nil && f.archive == nil {
		return "", fault.CannotRead(f.Path, err)
	}
	text, err := readAll(limit.Document.Reader(f.r), min(f.size, limit.Document.Max))
	if err != nil {
		return "", fault.CannotRead(f.Path, err)
	}
	if err := CheckText(text, 1); err != nil {
		return "", f.Fail(f.Path, err)
	}
	return text, nil
}
