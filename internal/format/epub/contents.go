package epub

import (
	"encoding/xml"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/archive"
)

// entry is a line of a table of contents.
type entry struct {
	title   []byte
	address string
}

// chapters is nil where no table of contents leads to two places, so that they are looked for in the text.
// Only a limit fails it: a book whose table is damaged still has all its text.
func (b *book) chapters() ([]doc.Chapter, error) {
	for _, table := range []struct {
		name string
		read func(string) ([]entry, error)
	}{{b.navigation, b.readNavigation}, {b.ncx, b.readNCX}} {
		if table.name == "" {
			continue
		}
		entries, err := table.read(table.name)
		switch {
		case limit.Exceeded(err):
			return nil, err
		case err != nil:
			b.file.Warnf(0, "a table of contents cannot be read: %v", err)
		default:
			if chapters := b.place(table.name, entries); len(chapters) > 1 {
				return chapters, nil
			}
		}
	}
	return nil, nil
}

// readNavigation takes the links of the table of contents, and not those of the landmarks or the list of pages.
func (b *book) readNavigation(name string) (entries []entry, _ error) {
	var nav, link int // the depths of those that are open
	err := b.parse(name, func(token xml.Token, depth int) {
		switch t := token.(type) {
		case xml.StartElement:
			switch kind := archive.Attribute(t, "type"); {
			case t.Name.Local == "nav" && entries == nil && (kind == "" || hasWord(kind, "toc")):
				nav = depth
			case t.Name.Local == "a" && nav > 0:
				link, entries = depth, append(entries, entry{address: archive.Attribute(t, "href")})
			case t.Name.Local == "br" && link > 0:
				entries[len(entries)-1].title = append(entries[len(entries)-1].title, ' ')
			}
		case xml.CharData:
			if link > 0 {
				entries[len(entries)-1].title = append(entries[len(entries)-1].title, t...)
			}
		case xml.EndElement:
			switch depth {
			case link:
				link = 0
			case nav:
				nav = 0
			}
		}
	})
	return entries, err
}

// readNCX takes each navPoint with its first label.
func (b *book) readNCX(name string) (entries []entry, _ error) {
	var point int // the depth of the last, while it is open
	var labelling bool
	err := b.parse(name, func(token xml.Token, depth int) {
		switch t := token.(type) {
		case xml.StartElement:
			switch {
			case t.Name.Local == "navPoint":
				point, entries = depth, append(entries, entry{})
			case point > 0 && t.Name.Local == "text":
				labelling = entries[len(entries)-1].title == nil
			case point > 0 && t.Name.Local == "content":
				entries[len(entries)-1].address = archive.Attribute(t, "src")
			}
		case xml.CharData:
			if labelling {
				entries[len(entries)-1].title = append(entries[len(entries)-1].title, t...)
			}
		case xml.EndElement:
			if labelling = labelling && t.Name.Local != "text"; depth == point {
				point = 0
			}
		}
	})
	return entries, err
}

// place starts a chapter at the paragraph that each entry of a table leads to. Of several entries for one place,
// such as a part and its first chapter, the last counts.
func (b *book) place(table string, entries []entry) []doc.Chapter {
	text := b.text.String()
	starts, titles := paragraphStarts(text), map[int]string{}
	for _, e := range entries {
		address, fragment, _ := strings.Cut(e.address, "#")
		p, inSpine := b.pages[b.locate(path.Dir(table), address)]
		offset, anchored := p.anchors[unescape(fragment)]
		// An anchor at the end of a paragraph is for the next.
		next := min(p.start+offset, len(text))
		if strings.HasPrefix(text[next:], "\n\n") {
			next += len("\n\n")
		}
		if !inSpine || next == len(text) {
			continue
		}
		after, _ := slices.BinarySearch(starts, next+1)
		// An entry whose anchor is lost may stand for the start of its page, but displaces no other.
		if _, taken := titles[starts[after-1]]; !taken || anchored || fragment == "" {
			titles[starts[after-1]] = strings.Join(strings.Fields(string(e.title)), " ")
		}
	}
	var chapters []doc.Chapter
	end := len(text)
	for _, start := range slices.Backward(slices.Sorted(maps.Keys(titles))) {
		if length := len(strings.TrimRightFunc(text[start:end], unicode.IsSpace)); length > 0 {
			chapters = append(chapters, doc.Chapter{Span: doc.Span{Start: start, End: start + length}, Title: titles[start]})
		}
		end = start
	}
	slices.Reverse(chapters)
	return chapters
}

// paragraphStarts begins with 0.
func paragraphStarts(text string) []int {
	starts := []int{0}
	for i := 2; i < len(text); i++ {
		if text[i-2:i] == "\n\n" && text[i] != '\n' {
			starts = append(starts, i)
		}
	}
	return starts
}
