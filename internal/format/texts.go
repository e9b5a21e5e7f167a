package format

import (
	"fmt"
	"iter"

	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// Texts yields the files that Documents would, open and unread, for a caller that
// takes plain text as it comes. Unless opts names the format, a file whose name
// implies another is an *Error. Each is closed once the next is asked for.
func Texts(paths []string, opts ReadOptions) iter.Seq2[*source.File, error] {
	return func(yield func(*source.File, error) bool) {
		text, _ := readerNamed("text") // It is in the table.
		open := opts.opener()
		for path, err := range files(paths, text, opts.Outputs, opts.Warn) {
			var f *source.File
			if r := readerOf(path); err == nil && opts.From == "" && r != nil && r != text {
				err = &Error{
					Code: fault.Unsupported, Path: path, ID: path,
					Err: fmt.Errorf("a stream is plain text, and this is %s: leave out --stream, or give --from text", r.name),
				}
			} else if err == nil {
				f, err = open(path)
			}
			more := yield(f, err)
			if f != nil {
				f.Close()
			}
			if !more {
				return
			}
		}
	}
}
