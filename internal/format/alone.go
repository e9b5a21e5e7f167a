package format

import (
	"errors"
	"io"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// Document reads a file that holds one document, as Documents would read it under that name, and tells its format.
// It opens nothing, so the name may be anyone's choice.
func Document(name string, content io.Reader, opts ReadOptions) (d *doc.Document, from string, err error) {
	refusal := func(message string) error {
		return &Error{Code: fault.Unsupported, Path: name, ID: name, Err: errors.New(message)}
	}
	f, err := opts.source().New(name, content)
	if err != nil {
		return nil, "", err
	}
	r, _ := readerNamed(opts.From) // It is nil where the format is detected.
	if r == nil {
		r = detect(f, opts)
	}
	switch {
	case r == nil:
		return nil, "", refusal("the file is empty")
	case r.text != "":
		return nil, "", refusal(r.name + " keeps its text in a second file, so convert the two to one first")
	}
	for next, err := range r.read(f, opts) {
		switch {
		case err != nil && (d == nil || fault.CodeOf(err, "") == fault.TooLarge):
			return nil, "", err
		case d != nil:
			return nil, "", refusal("the file holds more than one document: send them one at a time")
		}
		d = next
	}
	if d == nil {
		return nil, "", refusal("the file holds no document")
	}
	return d, r.name, nil
}
