package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
)

// Line is one line of a file.
type Line struct {
	// Number counts from 1.
	Number int
	// Text is the line less its LF or CRLF, and Raw is all of it.
	Text, Raw string
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" }

func newLine(number int, raw string) Line {
	end := len(raw)
	for end > 0 && (raw[end-1] == '\n' || raw[end-1] == '\r') {
		end--
	}
	return Line{number, raw[:end], raw}
}

// Lines yields the file's lines as they arrive. An error is the last thing yielded, but
// that a line over the limit is passed over for a caller who goes on.
// The lines are not checked: see CheckText.
func (f *File) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for number := 1; ; {
			chunk, err := f.readLines()
			if limit.Exceeded(err) {
				if !yield(Line{}, f.Fail(f.At(number), &fault.Error{Code: fault.TooLarge, Line: number, Err: err})) {
					return
				}
				chunk, err = "", f.skipLine()
				number++
			}
			if err != nil && !errors.Is(err, io.EOF) {
				yield(Line{}, fault.CannotRead(f.Path, err))
				return
			}
			if number == 1 {
				chunk = withLF(chunk)
			}
			for raw := range strings.Lines(chunk) {
				// Files joined by cat keep their marks.
				if raw = strings.TrimPrefix(raw, BOM); raw != "" && !yield(newLine(number, raw), nil) {
					return
				}
				number++
			}
			if err != nil {
				return
			}
		}
	}
}

// readLines returns every whole line that has arrived, as one string. It waits
// only where there is none.
func (f *File) readLines() (string, error) {
	arrived := f.Peek(f.r.Buffered())
	n := bytes.LastIndexByte(arrived, '\n') + 1
	if n == 0 {
		return f.readLine()
	}
	chunk := string(arrived[:n])
	_, err := f.r.Discard(n)
	return chunk, err
}

// readLine stops short of the line break where the line is over the limit.
func (f *File) readLine() (string, error) {
	var line Spool
	for {
		part, err := f.r.ReadSlice('\n')
		if over := limit.Line.Check(line.Len() + len(part)); over != nil {
			_ = f.r.UnreadByte() // A byte has just been read.
			return "", over
		}
		if _, _ = line.Write(part); !errors.Is(err, bufio.ErrBufferFull) {
			return line.String(), err
		}
	}
}

func (f *File) skipLine() error {
	for {
		if _, err := f.r.ReadSlice('\n'); !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// withLF takes each CR for an LF in a text that has no LF, as old Macs saved them.
func withLF(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// Split yields the lines of text, numbering them from first.
func Split(text string, first int) iter.Seq[Line] {
	text = withLF(text)
	return func(yield func(Line) bool) {
		number := first
		for raw := range strings.Lines(text) {
			if !yield(newLine(number, raw)) {
				return
			}
			number++
		}
	}
}

// LineAt is the number of the line that holds byte i of text.
func LineAt(text string, i int) int { return 1 + strings.Count(withLF(text)[:i], "\n") }

var errNotUTF8 = errors.New("not UTF-8: save the file as UTF-8")

// CheckText refuses what is not UTF-8 text. The text starts on line first.
func CheckText(text string, first int) error {
	if i := strings.IndexByte(text, 0); i >= 0 {
		return fault.Errorf(first-1+LineAt(text, i), "a NUL byte: this is a binary file, not UTF-8 text")
	}
	if utf8.ValidString(text) {
		return nil
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return fault.Errorf(first-1+LineAt(text, i), "byte 0x%02X is %w", text[i], errNotUTF8)
		}
	}
	return nil
}
