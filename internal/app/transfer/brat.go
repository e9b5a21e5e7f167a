package transfer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/brat"
	"limeric/internal/format/source"
)

// bratSink writes a .txt and a .ann file for each document: into a folder, or
// for a single document at the path of a .ann file.
type bratSink struct {
	target    string
	reads     func(path string) bool
	overwrite bool
	folder    string
	written   *atomicfile.Checksums
	// taken holds the names in use, in lower case, as some file systems see them.
	taken map[string]bool
	// text and annotation wait for commit where the target is one file.
	text       string
	annotation []byte
}

func (t *Transfer) newBratSink() *bratSink {
	s := &bratSink{target: t.Output, reads: t.reads, overwrite: t.Overwrite, folder: t.Output, taken: map[string]bool{}}
	if s.single() {
		s.folder = filepath.Dir(s.target)
	}
	s.written = atomicfile.OpenChecksums(s.folder)
	return s
}

// occupiedError is the path of a file that holds someone's work.
type occupiedError string

func (path occupiedError) Error() string {
	return string(path) + " is not as Limeric wrote it, and is kept: to replace it, give --overwrite"
}

func isAnnotationFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ann") }

func (s *bratSink) single() bool { return isAnnotationFile(s.target) }

func (s *bratSink) put(d *doc.Document, data []byte) error {
	if d == nil {
		return nil
	}
	name := s.name(d.ID)
	if !s.single() {
		return s.write(name, d.Text, data)
	}
	if len(s.taken) > 1 {
		return refusef("%s can hold only one document: name a folder with -o", s.target)
	}
	s.text, s.annotation = d.Text, data
	return nil
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.-]+`)

// name makes a file name of an id, which no other document has and which cannot leave the folder.
func (s *bratSink) name(id string) string {
	const maxLength = 200
	if format.Implied(id) == "text" {
		id = source.Uncompressed(filepath.Base(id))
		id = strings.TrimSuffix(id, filepath.Ext(id))
	}
	stem := strings.Trim(unsafeInName.ReplaceAllString(id, "_"), "._-")
	if stem = strings.ToValidUTF8(stem[:min(len(stem), maxLength)], ""); stem == "" {
		stem = "document"
	}
	name := stem
	for n := len(s.taken) + 1; s.taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	s.taken[strings.ToLower(name)] = true
	return name
}

// write puts both files in the folder, or neither if one would replace someone's work.
func (s *bratSink) write(stem, text string, annotation []byte) error {
	type file struct {
		name string
		data []byte
	}
	if s.reads(filepath.Join(s.folder, stem+".ann")) {
		return Overwrites("-o", s.target)
	}
	var due []file
	for _, f := range []file{{stem + ".txt", []byte(text)}, {stem + ".ann", annotation}} {
		path := filepath.Join(s.folder, f.name)
		old, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		// The text is often there already, as the input itself.
		case err == nil && bytes.Equal(bytes.TrimPrefix(old, []byte(source.BOM)), f.data):
			continue
		case s.reads(path):
			return Overwrites("-o", s.target)
		case !s.overwrite && !s.written.Wrote(f.name):
			return occupiedError(path)
		}
		due = append(due, f)
	}
	for _, f := range due {
		if err := s.written.Add(f.name, bytes.NewReader(f.data)); err != nil {
			return err
		}
		if err := atomicfile.WriteFile(filepath.Join(s.folder, f.name), f.data); err != nil {
			return err
		}
	}
	return nil
}

func (s *bratSink) commit() error {
	if len(s.taken) == 0 {
		return nil
	}
	if s.single() {
		return s.write(strings.TrimSuffix(filepath.Base(s.target), filepath.Ext(s.target)), s.text, s.annotation)
	}
	path := filepath.Join(s.target, brat.ConfigurationName)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return atomicfile.WriteFile(path, brat.Configuration())
}

func (*bratSink) discard() {}
