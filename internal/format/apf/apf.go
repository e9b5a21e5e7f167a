// Package apf reads the entities of the ACE Program Format: a .apf.xml file that
// points into the .sgm file beside it.
//
// Offsets count the source's characters without its tags, and a span includes
// its end. So a document's text is that source less its tags, header and all.
package apf

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

// Suffixes stand in place of ".sgm" in the name of an annotation. The first is that of ACE 2.
// Of two that end alike, the longer is first.
var Suffixes = []string{".sgm.tmx.rdc.xml", ".sgm.tmx.apf.xml", ".sgm.apf.xml", ".apf.xml"}

var tag = source.Pattern(`<[^<>]*>`)

// Read reads the annotation f with its source. Values, times, relations and
// events are passed over.
func Read(f *source.File) (*doc.Document, error) {
	annotation, err := f.Text()
	if err != nil {
		return nil, err
	}
	suffix := source.Suffix(f.Path, Suffixes...)
	sgml, _, err := f.Companion(suffix, ".sgm")
	if err != nil {
		return nil, err
	}
	// ACE was annotated with one character for each line break.
	text := tag().ReplaceAllString(strings.ReplaceAll(sgml, "\r\n", "\n"), "")
	d := &doc.Document{ID: f.Name(suffix), Text: text}
	if err := annotate(d, annotation, f.SkipCoreference); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = fault.Errorf(syntax.Line, "invalid XML: %s", syntax.Msg)
		}
		return nil, f.Fail(d.ID, err)
	}
	return d, nil
}

// charseq has its offsets as attributes, or before ACE 2004 as elements.
type charseq struct {
	Start    *int   `xml:"START,attr"`
	End      *int   `xml:"END,attr"`
	OldStart *int   `xml:"start"`
	OldEnd   *int   `xml:"end"`
	Quote    string `xml:",chardata"`
}

type mention struct {
	ID     string   `xml:"ID,attr"`
	Extent charseq  `xml:"extent>charseq"`
	Head   *charseq `xml:"head>charseq"`
}

func annotate(d *doc.Document, annotation string, skipCoreference bool) error {
	var (
		chains                chain.Chains
		found                 bool
		entities              int
		entityKey, entityType string
		offsets               = position.NewOffsets(d.Text, position.CodePoints)
	)
	dec := xml.NewDecoder(strings.NewReader(annotation))
	// Whatever it declares, the text has been decoded.
	dec.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := dec.Token()
		switch {
		case errors.Is(err, io.EOF) && !found:
			return errors.New("there is no <document>: is the file empty, or not APF?")
		case errors.Is(err, io.EOF):
			d.Entities = chains.Entities()
			return nil
		case err != nil:
			return err
		}
		element, _ := token.(xml.StartElement)
		line, _ := dec.InputPos()
		switch element.Name.Local {
		case "document":
			found = true
			if d.ID = cmp.Or(attribute(element, "DOCID"), d.ID); skipCoreference {
				return nil
			}
		case "entity":
			entities++
			entityKey, entityType = fmt.Sprint(entities), attribute(element, "TYPE")
		case "entity_type":
			err = dec.DecodeElement(&entityType, &element)
		case "entity_mention":
			var m mention
			if err = dec.DecodeElement(&m, &element); err == nil {
				var placed doc.Mention
				if placed, err = m.place(d, offsets); err == nil {
					chains.Add(entityKey, chain.TypeFromACE(strings.TrimSpace(entityType)), placed)
				}
			}
		}
		if err != nil {
			return fault.Errorf(line, "%w", err)
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (m mention) place(d *doc.Document, offsets position.Offsets) (placed doc.Mention, err error) {
	if placed.Span, err = m.Extent.span(d, offsets); err != nil {
		return placed, fmt.Errorf("mention %s: %w", m.ID, err)
	}
	if m.Head == nil {
		return placed, nil
	}
	head, err := m.Head.span(d, offsets)
	if err != nil {
		return placed, fmt.Errorf("the head of mention %s: %w", m.ID, err)
	}
	if placed.Contains(head) {
		placed.Head = words.Last(d.Text, head)
	}
	return placed, nil
}

func (c charseq) span(d *doc.Document, offsets position.Offsets) (doc.Span, error) {
	start, end := cmp.Or(c.Start, c.OldStart), cmp.Or(c.End, c.OldEnd)
	if start == nil || end == nil {
		return doc.Span{}, errors.New("no <charseq> with a START and an END")
	}
	s, err := offsets.Span(*start, *end+1)
	if err != nil {
		return s, err
	}
	if !source.Quotes(html.UnescapeString(c.Quote), html.UnescapeString(d.Slice(s))) {
		return s, fmt.Errorf("span %d-%d selects %.60q, not %.60q", *start, *end, d.Slice(s), c.Quote)
	}
	return s, nil
}
