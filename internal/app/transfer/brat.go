package transfer

import (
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
	target string
	reads  func(path string) bool
	// taken holds the names in use, in lower case, as some file systems see them.
	taken map[string]bool
	// text and annotation wait for commit where the target is one file.
	text       string
	annotation []byte
}

func isAnnotationFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ann") }

func (s *bratSink) single() bool { return isAnnotationFile(s.target) }

func (s *bratSink) put(d *doc.Document, data []byte) error {
	if d == nil {
		return nil
	}
	name := s.name(d.ID)
	if !s.single() {
		return s.write(filepath.Join(s.target, name), d.Text, data)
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

func (s *bratSink) write(stem, text string, annotation []byte) error {
	// The text is often there already, as the input itself.
	old, err := os.ReadFile(stem + ".txt")
	present := err == nil && strings.TrimPrefix(string(old), source.BOM) == text
	if !present && s.reads(stem+".txt") || s.reads(stem+".ann") {
		return Overwrites("-o", s.target)
	}
	if !present {
		if err := atomicfile.WriteFile(stem+".txt", []byte(text)); err != nil {
			return err
		}
	}
	return atomicfile.WriteFile(stem+".ann", annotation)
}

func (s *bratSink) commit() error {
	if len(s.taken) == 0 {
		return nil
	}
	if s.single() {
		return s.write(strings.TrimSuffix(s.target, filepath.Ext(s.target)), s.text, s.annotation)
	}
	path := filepath.Join(s.target, brat.ConfigurationName)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return atomicfile.WriteFile(path, brat.Configuration())
}

func (*bratSink) discard() {}
