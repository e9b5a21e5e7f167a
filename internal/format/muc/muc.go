// Package muc reads the SGML of the MUC-6 and MUC-7 coreference tasks:
//
//	<COREF ID="1">Lawson Group</COREF> said <COREF ID="2" TYPE="IDENT" REF="1">it</COREF> ...
//
// A document's text is what is left without its tags and its number.
package muc

import (
	"cmp"
	"html"
	"iter"
	"regexp"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

var (
	tag       = source.Pattern(`<(/?)([A-Za-z][\w.-]*)((?:"[^"]*"|[^<>"])*)>|<[!?][^>]*>`)
	attribute = source.Pattern(`(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))`)
	reference = source.Pattern(`&#?\w+;`)
	docStart  = source.Pattern(`(?i)<DOC[\s>]`)
)

// blocks are the tags that set their text apart. Any other is inside a paragraph.
var blocks = []string{
	"P", "TXT", "TEXT", "HL", "HEADLINE", "DD", "DATE", "DATELINE", "SO", "CO", "IN", "GV", "AN",
	"STORYID", "SLUG", "NWORDS", "PREAMBLE", "TRAILER",
}

// Read yields a document for each <DOC> of f, or one for a file that has none.
func Read(f *source.File) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		sgml, err := f.Text()
		if err != nil {
			yield(nil, err)
			return
		}
		cuts := []int{0}
		for i, at := range docStart().FindAllStringIndex(sgml, -1) {
			if i > 0 {
				cuts = append(cuts, at[0])
			}
		}
		cuts = append(cuts, len(sgml))
		line := 1
		for i := range cuts[1:] {
			part := sgml[cuts[i]:cuts[i+1]]
			r := reader{line: line, skip: f.SkipCoreference}
			d, err := r.read(part)
			if id := cmp.Or(r.id, f.At(line)); err != nil {
				err = f.Fail(id, err)
			} else {
				d.ID = id
			}
			if strings.TrimSpace(part) != "" && !yield(d, err) {
				return
			}
			line += strings.Count(part, "\n")
		}
	}
}

// markable is one <COREF> element.
type markable struct {
	doc.Span
	attributes map[string]string
	line       int
}

type reader struct {
	line int
	skip bool

	id       string
	inNumber bool // whether the text belongs to <DOCNO> or <DOCID>
	text     strings.Builder
	// space is held back until more text follows it.
	space string
	// open and all point at the same markables; unstarted have no text yet.
	open, unstarted, all []*markable
}

func (r *reader) read(sgml string) (*doc.Document, error) {
	at := 0
	for _, m := range tag().FindAllStringSubmatchIndex(sgml, -1) {
		r.characters(sgml[at:m[0]])
		if m[4] >= 0 {
			if err := r.element(strings.ToUpper(sgml[m[4]:m[5]]), m[3] > m[2], sgml[m[6]:m[7]]); err != nil {
				return nil, err
			}
		}
		r.line += strings.Count(sgml[m[0]:m[1]], "\n")
		at = m[1]
	}
	r.characters(sgml[at:])
	if len(r.open) > 0 {
		return nil, fault.Errorf(r.open[0].line, "unbalanced tags: this <COREF> never closes")
	}
	d := &doc.Document{Text: r.text.String()}
	return d, r.link(d)
}

func (r *reader) characters(s string) {
	r.line += strings.Count(s, "\n")
	s = reference().ReplaceAllStringFunc(strings.ReplaceAll(s, "\r\n", "\n"), html.UnescapeString)
	body := strings.TrimSpace(s)
	if r.inNumber {
		r.id = body
		return
	}
	if body == "" {
		r.addSpace(s)
		return
	}
	before, after, _ := strings.Cut(s, body)
	if r.addSpace(before); r.text.Len() > 0 {
		r.text.WriteString(r.space)
	}
	for _, m := range r.unstarted {
		m.Start = r.text.Len()
	}
	r.text.WriteString(body)
	r.space, r.unstarted = after, nil
}

const paragraphBreak = "\n\n"

func (r *reader) addSpace(s string) {
	if r.space != paragraphBreak {
		r.space += s
	}
}

func (r *reader) element(name string, closes bool, attributes string) error {
	switch {
	case name == "DOCNO" || name == "DOCID":
		r.inNumber = !closes
	case slices.Contains(blocks, name):
		r.space = paragraphBreak
	case name != "COREF" || r.skip:
	case !closes:
		m := &markable{attributes: map[string]string{}, line: r.line}
		for _, a := range attribute().FindAllStringSubmatch(attributes, -1) {
			m.attributes[strings.ToUpper(a[1])] = html.UnescapeString(a[2] + a[3] + a[4])
		}
		r.open, r.unstarted, r.all = append(r.open, m), append(r.unstarted, m), append(r.all, m)
		return fault.Within(limit.Nesting, len(r.open), r.line)
	case len(r.open) == 0:
		return fault.Errorf(r.line, "unbalanced tags: </COREF> closes nothing")
	case len(r.unstarted) > 0:
		return fault.Errorf(r.line, "this <COREF> holds no text")
	default:
		last := len(r.open) - 1
		r.open[last].End, r.open = r.text.Len(), r.open[:last]
	}
	return nil
}

// link makes entities of the markables. A REF may point forwards.
func (r *reader) link(d *doc.Document) error {
	var links chain.Links
	for _, m := range r.all {
		switch id := m.attributes["ID"]; {
		case id == "":
			return fault.Errorf(m.line, "this <COREF> has no ID")
		case !links.Add(id, "", doc.Mention{Span: m.Span, Head: m.head(d)}):
			return fault.Errorf(m.line, "ID %s is used twice", id)
		}
	}
	for _, m := range r.all {
		if !strings.EqualFold(cmp.Or(m.attributes["TYPE"], "IDENT"), "IDENT") {
			continue
		}
		for ref := range strings.FieldsSeq(m.attributes["REF"]) {
			if !links.Has(ref) {
				return fault.Errorf(m.line, "REF %s names no <COREF> in this document", ref)
			}
			links.Join(m.attributes["ID"], ref)
		}
	}
	d.Entities = links.Entities()
	return nil
}

// head is the last word of MIN, the least that a response must mark. MIN may
// list alternatives between bars, and without it that is the whole string.
func (m *markable) head(d *doc.Document) doc.Span {
	for least := range strings.SplitSeq(m.attributes["MIN"], "|") {
		parts := strings.Fields(regexp.QuoteMeta(least))
		if len(parts) == 0 {
			continue
		}
		// Lines may break where MIN has a space.
		whole, err := regexp.Compile(`(?:^|[^\pL\pN])(` + strings.Join(parts, `\s+`) + `)(?:[^\pL\pN]|$)`)
		if err != nil {
			continue
		}
		if at := whole.FindStringSubmatchIndex(d.Slice(m.Span)); at != nil {
			return words.Last(d.Text, doc.Span{Start: m.Start + at[2], End: m.Start + at[3]})
		}
	}
	return words.Last(d.Text, m.Span)
}
