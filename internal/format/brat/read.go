// Package brat reads and writes the stand-off files of the brat annotation tool:
// a .txt file with the text, and beside it a .ann file that points into it.
package brat

import (
	"fmt"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// untyped labels a mention whose entity has no type.
const untyped = "Mention"

// identity matches the names that people give the relation of coreference.
var identity = source.Pattern(`(?i)^(co-?_?ref|ident|anaph|cataph|same|alias|equiv|antecedent)`)

// origin records that the file had annotations of other kinds.
type origin struct{}

// Extras names what d's file has that was not read.
func Extras(d *doc.Document) []string {
	if _, ok := d.Origin.(origin); ok {
		return []string{"brat annotations other than mentions and coreference"}
	}
	return nil
}

// Read reads the annotation f with its text. Every text-bound annotation is a
// mention. Equivalences join them, and so do relations named for coreference.
func Read(f *source.File) (*doc.Document, error) {
	annotation, err := f.Text()
	if err != nil {
		return nil, err
	}
	text, hadBOM, err := f.Companion(".ann", ".txt")
	if err != nil {
		return nil, err
	}
	d := &doc.Document{ID: f.Name(".ann"), Text: text}
	if f.SkipCoreference {
		return d, nil
	}
	if err = annotate(d, annotation, position.CodePoints, 0); err == nil {
		return d, nil
	}
	// Some builds of brat count UTF-16, brat counts a byte-order mark, and Windows adds CRs
	// to a text that was annotated without them. The quoted mentions prove each.
	starts := []int{0}
	if hadBOM {
		starts = append(starts, 1)
	}
	for _, text := range []string{text, strings.ReplaceAll(text, "\r\n", "\n")} {
		for _, unit := range []position.Unit{position.CodePoints, position.UTF16} {
			for _, first := range starts {
				if other := (&doc.Document{ID: d.ID, Text: text}); annotate(other, annotation, unit, first) == nil {
					return other, nil
				}
			}
		}
	}
	return nil, f.Fail(d.ID, err)
}

// link is the mentions that one line joins.
type link struct {
	ids  []string
	line int
}

// annotate takes offsets that count the unit, with first for the first character.
func annotate(d *doc.Document, annotation string, unit position.Unit, first int) error {
	var (
		mentions chain.Links
		links    []link
		offsets  = position.NewOffsets(d.Text, unit)
	)
	for line := range source.Split(annotation, 1) {
		if line.Blank() {
			continue
		}
		id, rest, _ := strings.Cut(line.Text, "\t")
		body, quote, _ := strings.Cut(rest, "\t")
		label, arguments, _ := strings.Cut(body, " ")
		switch {
		case id == "" || label == "" || !strings.ContainsAny(id[:1], "TR*EAMN#"):
			return fault.Errorf(line.Number, `expected an annotation such as "T1<tab>person 0 5<tab>Priya"`)
		case id[0] == 'T':
			m, err := readMention(d, offsets, first, arguments, quote)
			if err != nil {
				return fault.Errorf(line.Number, "%s: %w", id, err)
			}
			if label == untyped {
				label = ""
			}
			if !mentions.Add(id, chain.TypeFromACE(label), m) {
				return fault.Errorf(line.Number, "%s is defined twice", id)
			}
		case id[0] == '*', id[0] == 'R' && identity().MatchString(label):
			ids := strings.Fields(arguments)
			for i, argument := range ids {
				ids[i] = argument[strings.IndexByte(argument, ':')+1:]
			}
			// Events can corefer too, and are no mentions.
			if slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(id, "E") }) {
				d.Origin = origin{}
			} else {
				links = append(links, link{ids, line.Number})
			}
		default:
			d.Origin = origin{}
		}
	}
	for _, l := range links {
		for _, id := range l.ids {
			if !mentions.Has(id) {
				return fault.Errorf(l.line, "there is no mention %s", id)
			}
			mentions.Join(id, l.ids[0])
		}
	}
	// An empty mention has served to join the others.
	for _, e := range mentions.Entities() {
		all := len(e.Mentions)
		e.Mentions = slices.DeleteFunc(e.Mentions, func(m doc.Mention) bool { return m.Len() == 0 })
		if len(e.Mentions) < all {
			d.Origin = origin{}
		}
		if len(e.Mentions) > 0 {
			d.Entities = append(d.Entities, e)
		}
	}
	doc.SortEntities(d.Entities)
	return nil
}

// readMention reads "0 5;16 23". Fragments with only white space between them
// are one part, since brat must break a span at the end of a line. brat allows a span
// of no width, and then the mention is empty.
func readMention(d *doc.Document, offsets position.Offsets, first int, fragments, quote string) (doc.Mention, error) {
	var (
		spans []doc.Span
		found []string
	)
	for fragment := range strings.SplitSeq(fragments, ";") {
		var start, end int
		if _, err := fmt.Sscanf(fragment, "%d %d", &start, &end); err != nil {
			return doc.Mention{}, fmt.Errorf("%q is not a start and an end", fragment)
		}
		if start == end {
			continue
		}
		s, err := offsets.Span(start-first, end-first)
		if err != nil {
			return doc.Mention{}, err
		}
		spans, found = append(spans, s), append(found, d.Slice(s))
	}
	// A note may follow the quote, and either may hold a tab.
	text := strings.Join(found, " ")
	if !source.Quotes(quote, text) && !strings.HasPrefix(quote, text+"\t") {
		return doc.Mention{}, fmt.Errorf("span %s selects %.60q, not %.60q", fragments, text, quote)
	}
	if spans == nil {
		return doc.Mention{}, nil
	}
	slices.SortFunc(spans, doc.Span.Compare)
	parts := spans[:1]
	for _, s := range spans[1:] {
		if last := &parts[len(parts)-1]; s.Start <= last.End || strings.TrimSpace(d.Text[last.End:s.Start]) == "" {
			last.End = max(last.End, s.End)
		} else {
			parts = append(parts, s)
		}
	}
	m := doc.Mention{Span: doc.Span{Start: parts[0].Start, End: parts[len(parts)-1].End}}
	if len(parts) > 1 {
		m.Parts = parts
	}
	return m, nil
}
