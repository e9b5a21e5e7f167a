// Package docx reads the text of a Word file, which is a zip archive of WordprocessingML
// (ECMA-376), transitional or strict.
//
// The text is the body with its tracked changes accepted, and then the footnotes and
// endnotes, with a blank line between paragraphs. Time and memory are linear in the size
// of those parts, and limit.Unpacked bounds that.
package docx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/source"
)

// errOther is an archive that is no Word file.
var errOther = errors.New("not a Word file")

// Read reads the Word file f. Any other archive is refused by its type.
func Read(f *source.File) (*doc.Document, error) {
	stored, size, err := f.Archive()
	if err != nil {
		return nil, err
	}
	var text string
	z, err := zip.NewReader(stored, size)
	if err == nil {
		text, err = (&archive{Reader: z, unpacking: f.Unpacking}).text()
	}
	if errors.Is(err, errOther) && slices.ContainsFunc(z.File, ofWord) {
		err = errors.New("its main document is missing, so open it in Word and save it again")
	}
	switch {
	case errors.Is(err, errOther):
		return nil, f.NotText()
	case err != nil && !limit.Exceeded(err) && !errors.Is(err, errEmbedded):
		err = fmt.Errorf("the archive is damaged or cut short: %w", err)
	}
	if err != nil {
		return nil, f.Fail(f.Path, err)
	}
	return &doc.Document{ID: f.Path, Text: text}, nil
}

// ofWord holds for a part in the folder by which a Word file is known.
func ofWord(part *zip.File) bool { return strings.HasPrefix(part.Name, "word/") }

type archive struct {
	*zip.Reader
	unpacked  int
	unpacking source.Unpacking
}

func (a *archive) text() (string, error) {
	top, err := a.related("")
	if err != nil {
		return "", err
	}
	main := top["officeDocument"]
	if a.find(main) == nil {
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

// find ignores case, as the names of parts do. Some writers put backslashes in them.
func (a *archive) find(name string) *zip.File {
	for _, part := range a.File {
		if name != "" && strings.EqualFold(strings.TrimPrefix(strings.ReplaceAll(part.Name, `\`, "/"), "/"), name) {
			return part
		}
	}
	return nil
}

// related returns the parts that a part points at, or the archive does, by the last word
// of the relationship's type.
func (a *archive) related(name string) (map[string]string, error) {
	folder, base := path.Split(name)
	parts := map[string]string{}
	return parts, a.decode(folder+"_rels/"+base+".rels", func(tokens *tokens) error {
		for token := range tokens.all {
			if e, ok := token.(xml.StartElement); ok && e.Name.Local == "Relationship" {
				target := attribute(e, "Target")
				if !strings.HasPrefix(target, "/") {
					target = path.Join(folder, target)
				}
				parts[path.Base(attribute(e, "Type"))] = strings.TrimPrefix(target, "/")
			}
		}
		return nil
	})
}

// decode gives read the tokens of a part, if there is one of that name.
func (a *archive) decode(name string, read func(*tokens) error) error {
	part := a.find(name)
	if part == nil {
		return nil
	}
	// The zip reader fails on a part that is longer than it claims.
	a.unpacked += int(min(part.UncompressedSize64, uint64(limit.Unpacked.Max)+1))
	if err := limit.Unpacked.Check(a.unpacked); err != nil {
		return err
	}
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	// A part is UTF-8, or UTF-16 with a mark.
	content := transform.NewReader(a.unpacking.Of(r, true), unicode.BOMOverride(transform.Nop))
	t := &tokens{dec: xml.NewDecoder(content)}
	t.dec.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	if err := read(t); err != nil || t.err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", name, t.err)
}

// tokens are those of one part, up to the limit on nesting.
type tokens struct {
	dec *xml.Decoder
	// depth counts the open elements, with one that has just started or ended.
	depth int
	err   error
}

func (t *tokens) all(yield func(xml.Token) bool) {
	for {
		token, err := t.dec.Token()
		if _, starts := token.(xml.StartElement); starts {
			t.depth++
			err = limit.Nesting.Check(t.depth)
		}
		if err != nil && !errors.Is(err, io.EOF) {
			t.err = err
		}
		if err != nil || !yield(token) {
			return
		}
		if _, ends := token.(xml.EndElement); ends {
			t.depth--
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// isOn reads a property that is on unless it says otherwise.
func isOn(e xml.StartElement) bool {
	value := attribute(e, "val")
	return value != "0" && value != "false" && value != "off"
}
