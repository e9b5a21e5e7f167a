// Package archive reads the parts of a document that is a zip archive, as a Word file and an e-book are.
// limit.Unpacked bounds all that is read of one archive.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// Archive is an open zip file.
type Archive struct {
	// Names has that of each part, with slashes.
	Names     []string
	parts     map[string]*zip.File
	unpacked  int
	unpacking source.Unpacking
}

// Open reads the list of f's parts.
func Open(f *source.File) (*Archive, error) {
	stored, size, err := f.Archive()
	if err != nil {
		return nil, err
	}
	z, err := zip.NewReader(stored, size)
	if err != nil {
		return nil, f.Fail(f.Path, Damaged(err))
	}
	a := &Archive{parts: make(map[string]*zip.File, len(z.File)), unpacking: f.Unpacking}
	for _, part := range z.File {
		name := strings.TrimPrefix(strings.ReplaceAll(part.Name, `\`, "/"), "/") // Some writers use backslashes.
		if a.Names = append(a.Names, name); a.parts[name] == nil {
			a.parts[name] = part
		}
	}
	for _, name := range a.Names {
		if key := loose(name); a.parts[key] == nil {
			a.parts[key] = a.parts[name]
		}
	}
	return a, nil
}

func loose(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// find falls back on a name in another case or normal form, as the file systems that archives come from do.
func (a *Archive) find(name string) *zip.File {
	if part := a.parts[name]; part != nil {
		return part
	}
	return a.parts[loose(name)]
}

// Lookup returns the name under which a part is stored, or "" where there is none.
func (a *Archive) Lookup(name string) string {
	if part := a.find(name); part != nil && name != "" {
		return strings.TrimPrefix(strings.ReplaceAll(part.Name, `\`, "/"), "/")
	}
	return ""
}

// Fits refuses parts that would be over the limit, together with those that have been read.
func (a *Archive) Fits(names ...string) error {
	size := a.unpacked
	for _, name := range names {
		if part := a.find(name); part != nil {
			// The zip reader fails on a part that is longer than it claims.
			size += int(min(part.UncompressedSize64, uint64(limit.Unpacked.Max)+1))
		}
		if err := limit.Unpacked.Check(size); err != nil {
			return err
		}
	}
	return nil
}

// Part returns the content of a part, which the caller closes.
func (a *Archive) Part(name string) (io.ReadCloser, error) {
	const encrypted = 1
	part := a.find(name)
	switch {
	case part == nil:
		return nil, fmt.Errorf("%s is missing", name)
	case part.Flags&encrypted != 0:
		return nil, &fault.Error{Code: fault.Unsupported, Err: errors.New("the archive has a password: save it without one")}
	}
	if err := a.Fits(name); err != nil {
		return nil, err
	}
	a.unpacked += int(part.UncompressedSize64)
	r, err := part.Open()
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{a.unpacking.Of(r, true), r}, nil
}

// Damaged says so of an error in reading an archive, unless it is a refusal.
func Damaged(err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.Code == fault.Unsupported || limit.Exceeded(err) {
		return err
	}
	return fmt.Errorf("the archive is damaged or cut short: %w", err)
}
