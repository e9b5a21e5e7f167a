// Package fault has the errors of reading and writing, which name a file, a line and a cause.
package fault

import (
	"errors"
	"fmt"
	"io/fs"

	"limeric/internal/base/limit"
)

// Stdin is the path of standard input.
const Stdin = "-"

// Code says what kind of failure an Error is. JSON Lines shows it to programs.
type Code string

// The kinds of failure.
const (
	// Unreadable is a file that cannot be opened or read.
	Unreadable Code = "unreadable"
	// Malformed is a document that breaks the rules of its format.
	Malformed Code = "malformed"
	// InvalidOption is a document that asks for a setting that does not exist.
	InvalidOption Code = "invalid_option"
	// Unsupported is a file that is not text, or a document that the output format cannot be made from.
	Unsupported Code = "unsupported"
	// TooLarge is an input that is over a limit.
	TooLarge Code = "too_large"
	// Internal is a fault of ours.
	Internal Code = "internal"
)

// Codes lists every code.
var Codes = []Code{Unreadable, Malformed, InvalidOption, Unsupported, TooLarge, Internal}

// Error is the failure of one document, or of one file.
type Error struct {
	Code Code
	Path string
	// Line counts from 1, and is zero where no one line is at fault.
	Line int
	// ID is the document's, where it is known.
	ID string
	// Origin is what the document's Origin would have been, where it is known.
	Origin any
	Err    error
}

// Error gives "path:line: cause", less what is unknown.
func (e *Error) Error() string {
	switch {
	case e.Path == "" && e.ID == "":
		return e.Err.Error()
	case e.Path == "":
		return fmt.Sprintf("%s: %v", e.ID, e.Err)
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", display(e.Path), e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", display(e.Path), e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func display(path string) string {
	if path == Stdin {
		return "<stdin>"
	}
	return path
}

// Errorf reports a line that is malformed, or over a limit if it wraps that refusal. source.File.Fail adds the file.
func Errorf(line int, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: CodeOf(err, Malformed), Line: line, Err: err}
}

// Within reports a line at which n is over a limit. source.File.Fail adds the file.
func Within(l *limit.Limit, n, line int) error {
	if err := l.Check(n); err != nil {
		return &Error{Code: TooLarge, Line: line, Err: err}
	}
	return nil
}

// CodeOf is usual, unless err is the refusal of a limit.
func CodeOf(err error, usual Code) Code {
	if limit.Exceeded(err) {
		return TooLarge
	}
	return usual
}

// CannotRead reports a file that cannot be opened or read.
func CannotRead(path string, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return &Error{Code: CodeOf(err, Unreadable), Path: path, ID: path, Err: err}
}
