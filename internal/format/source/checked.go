package source

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"limeric/internal/format/fault"
)

// Checked reads the rest of the file as it arrives, in whole characters. What
// CheckText refuses is an error, after the text before it.
func (f *File) Checked() io.Reader { return &checked{file: f, line: 1} }

type checked struct {
	file *File
	line int
}

// Read needs room for one character.
func (c *checked) Read(p []byte) (int, error) {
	r := c.file.r
	head, err := r.Peek(1)
	for err == nil && !utf8.FullRune(head) {
		head, err = r.Peek(len(head) + 1)
	}
	if errors.Is(err, io.EOF) && len(head) == 0 {
		return 0, err
	} else if err != nil && !errors.Is(err, io.EOF) {
		return 0, fault.CannotRead(c.file.Path, err)
	}
	head, _ = r.Peek(min(r.Buffered(), len(p))) // They are in the buffer.
	n := 0
	for n < len(head) && head[n] != 0 {
		char, size := utf8.DecodeRune(head[n:])
		if char == utf8.RuneError && size == 1 {
			break
		}
		n += size
	}
	if n == 0 {
		return 0, c.file.Fail(c.file.Path, CheckText(string(head[:1]), c.line))
	}
	c.line += bytes.Count(head[:n], []byte("\n"))
	return r.Read(p[:n])
}
