package source

import (
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"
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
	return Line{number, strings.TrimRight(raw, "\r\n"), raw}
}

// Lines yields the file's lines, of any length, as they arrive. An error is the
// last thing yielded. The lines are not checked: see CheckText.
func (f *File) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for number := 1; ; number++ {
			raw, err := f.r.ReadString('\n')
			if err != nil && !errors.Is(err, io.EOF) {
				yield(Line{}, CannotRead(f.Path, err))
				return
			}
			// Files joined by cat keep their marks.
			raw = strings.TrimPrefix(raw, BOM)
			if number == 1 && err != nil {
				for line := range Split(raw, 1) {
					if !yield(line, nil) {
						break
					}
				}
				return
			}
			if raw == "" || !yield(newLine(number, raw), nil) || err != nil {
				return
			}
		}
	}
}

// Split yields the lines of text, numbering them from first. In a text with no
// LF at all, as old Macs saved them, each CR is taken for one.
func Split(text string, first int) iter.Seq[Line] {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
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
func LineAt(text string, i int) int { return 1 + strings.Count(text[:i], "\n") }

// CheckText refuses what is not UTF-8 text. The text starts on line first.
func CheckText(text string, first int) error {
	if i := strings.IndexByte(text, 0); i >= 0 {
		return Errorf(first-1+LineAt(text, i), "a NUL byte: this is a binary file, not UTF-8 text")
	}
	if utf8.ValidString(text) {
		return nil
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return Errorf(first-1+LineAt(text, i), "byte 0x%02X is not UTF-8: save the file as UTF-8", text[i])
		}
	}
	return nil
}
