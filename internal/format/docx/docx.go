// Package docx reads the text of a Word file, which is a zip archive of WordprocessingML
// (ECMA-376), transitional or strict.
//
// The text is the body with its tracked changes accepted, and then the footnotes and
// endnotes, with a blank line between paragraphs. Time and memory are linear in the size
// of those parts, and limit.Unpacked bounds that.
package docx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"limeric/internal/doc"
	"limeric/internal/format/archive"
	"limeric/internal/format/source"
)

// errOther is an archive that is no Word file.
var errOther = errors.New("not a Word file")

// Read reads the Word file f. Any other archive is refused by its type.
func Read(f *source.File) (*doc.Document, error) {
	a, err := archive.Open(f)
	if err != nil {
		return nil, err
	}
	text, err := wordFile{a}.text()
	if errors.Is(err, errOther) && slices.ContainsFunc(a.Names, ofWord) {
		err = errors.New("its main document is missing, so open it in Word and save it again")
	}
	switch {
	case errors.Is(err, errOther):
		return nil, f.NotText()
	case err != nil && !errors.Is(err, errEmbedded):
		err = archive.Damaged(err)
	}
	if err != nil {
		return nil, f.Fail(f.Path, err)
	}
	return &doc.Document{ID: f.Path, Text: text}, nil
}

// ofWord holds for a part in the folder by which a Word file is known.
func ofWord(part string) bool { return strings.HasPrefix(part, "word/") }

type wordFile struct{ *archive.Archive }

func (a wordFile) text() (string, error) {
	top, err := a.related("")
	if err != nil {
		return "", err
	}
	main := top["officeDocument"]
	if a.Lookup(main) == "" {
		return "", errOther
	}
	b := body{styles: styles{}}
	parts, err := a.related(main)
	if err == nil {
		err = a.decode(parts["styles"], b.styles.read)
	}
	for _, name := range []string{main, parts["footnotes"], parts["endnotes"]} {
		if err == nil {
			err = a.decode(name, b.read)
		}
	}
	return strings.Join(b.paragraphs, "\n\n"), err
}

// related returns the parts that a part points at, or the archive does, by the last word
// of the relationship's type.
func (a wordFile) related(name string) (map[string]string, error) {
	folder, base := path.Split(name)
	parts := map[string]string{}
	return parts, a.decode(folder+"_rels/"+base+".rels", func(tokens *archive.Tokens) error {
		for token := range tokens.All {
			if e, ok := token.(xml.StartElement); ok && e.Name.Local == "Relationship" {
				target := archive.Attribute(e, "Target")
				if !strings.HasPrefix(target, "/") {
					target = path.Join(folder, target)
				}
				parts[path.Base(archive.Attribute(e, "Type"))] = strings.TrimPrefix(target, "/")
			}
		}
		return nil
	})
}

// decode gives read the tokens of a part, if there is one of that name.
func (a wordFile) decode(name string, read func(*archive.Tokens) error) error {
	if a.Lookup(name) == "" {
		return nil
	}
	r, err := a.Part(name)
	if err != nil {
		return err
	}
	defer r.Close()
	// A part is UTF-8, or UTF-16 with a mark.
	t := archive.NewTokens(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err := read(t); err != nil || t.Err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", name, t.Err)
}

// isOn reads a property that is on unless it says otherwise.
func isOn(e xml.StartElement) bool {
	value := archive.Attribute(e, "val")
	return value != "0" && value != "false" && value != "off"
}
