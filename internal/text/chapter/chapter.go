// Package chapter finds the chapters of a book by their headings, and its publisher's boilerplate. It reads
// lines and not words, in linear time.
package chapter

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// Heading is where a chapter, a part or boilerplate starts, or where the text goes on after boilerplate.
type Heading struct {
	// Start is a byte of the text.
	Start int
	Kind  doc.SectionKind
	Title string
	// Series is the word that numbers the chapter, such as "letter", or empty.
	Series string
	// Number is the chapter's own, or 0.
	Number int
}

// Long is the length in bytes from which a text is taken for a book, whatever its headings.
const Long = 24 << 10

// Find returns the headings of a text in order. Chapters that are given take the place of those that it
// would find. A short text has only those that say "Chapter" or the like, and Project Gutenberg's boilerplate.
func Find(text string, given []doc.Chapter) []Heading {
	lines := split(text)
	omitted := gutenberg(lines, len(text))
	body := slices.DeleteFunc(lines, func(l line) bool { return within(omitted, l.start) })
	var found []Heading
	for _, c := range given {
		found = append(found, Heading{Start: c.Start, Kind: doc.SectionChapter, Title: c.Title})
	}
	if given == nil {
		var contents []doc.Span
		found, contents = chapters(body, len(text))
		omitted = append(omitted, contents...)
	}
	if len(found) > 0 && len(text) >= Long {
		omitted = append(omitted, imprint(body, found[0].Start)...)
	}
	return omit(found, omitted, len(text))
}

func within(spans []doc.Span, at int) bool {
	i, _ := slices.BinarySearchFunc(spans, at, func(s doc.Span, at int) int { return cmp.Compare(s.End, at+1) })
	return i < len(spans) && spans[i].Start <= at
}

// omit adds the headings at which boilerplate starts and ends, in place of any inside it.
func omit(found []Heading, omitted []doc.Span, size int) []Heading {
	slices.SortFunc(omitted, doc.Span.Compare)
	var joined []doc.Span
	for _, s := range omitted {
		if n := len(joined); n > 0 && s.Start <= joined[n-1].End {
			joined[n-1].End = max(joined[n-1].End, s.End)
		} else {
			joined = append(joined, s)
		}
	}
	found = slices.DeleteFunc(found, func(h Heading) bool { return within(joined, h.Start) })
	for _, s := range joined {
		if found = append(found, Heading{Start: s.Start, Kind: doc.SectionBoilerplate}); s.End < size {
			found = append(found, Heading{Start: s.End, Kind: doc.SectionText})
		}
	}
	slices.SortStableFunc(found, func(a, b Heading) int { return a.Start - b.Start })
	return slices.CompactFunc(found, func(a, b Heading) bool { return a.Start == b.Start })
}

// leastChapter is the fewest bytes between headings that do not say that they are chapters.
const leastChapter = 1500

// chapters returns the chapters and parts among the lines, and any table of contents.
func chapters(lines []line, size int) (found []Heading, contents []doc.Span) {
	series := map[string][]label{}
	var unnumbered []label
	above := -2
	for i := range lines {
		switch l, ok := labelAt(lines, i); {
		case !ok:
		case l.division == english.Unnumbered:
			if above != i-1 { // Else it is that chapter's name.
				unnumbered = append(unnumbered, l)
			}
		default:
			above = i
			series[l.series] = append(series[l.series], l)
		}
	}
	listed, table := listedInContents(lines, size)
	if table.Len() > 0 {
		contents = append(contents, table)
	}
	var by [english.Unnumbered][]label
	for _, all := range series {
		all = slices.DeleteFunc(all, func(l label) bool { return table.Start <= l.start && l.start < table.End })
		kept, lists := inSequence(all, size)
		if contents = append(contents, lists...); len(kept) > 0 {
			by[kept[0].division] = append(by[kept[0].division], kept...)
		}
	}
	for _, labels := range by {
		slices.SortFunc(labels, func(a, b label) int { return a.start - b.start })
	}
	main, parts := choose(by, size), by[english.Part]
	switch {
	case main != nil:
	case size < Long:
		return nil, nil
	case listed != nil:
		main = listed
	case len(parts) > 1:
		main, parts = parts, nil
	default:
		main = inCapitals(lines, size)
	}
	if main == nil {
		return nil, nil
	}
	return arrange(lines, slices.Concat(main, unnumbered), parts, size), contents
}

// choose returns the numbered headings that are the chapters, or nil.
func choose(by [english.Unnumbered][]label, size int) []label {
	named, pieces, bare := by[english.Chapter], by[english.Piece], by[english.NoDivision]
	switch {
	case len(named) > 1:
		return append(named, pieces...)
	case len(pieces) > 1 && len(bare) < 4*len(pieces):
		last := pieces[len(pieces)-1]
		for _, l := range bare { // The numbers may go on without their word.
			if l.start > last.start && l.number == last.number+1 {
				pieces, last = append(pieces, l), l
			}
		}
		return pieces
	case size >= Long && len(bare) > 1 && bare[len(bare)-1].start-bare[0].start > size/3:
		return bare
	case len(pieces) > 1:
		return pieces
	}
	return nil
}

// arrange puts the headings in order. A part or an unnumbered heading is a chapter if it has a text of its own,
// and otherwise a part.
func arrange(lines []line, main, parts []label, size int) (found []Heading) {
	all := slices.Concat(main, parts)
	slices.SortStableFunc(all, func(a, b label) int { return a.start - b.start })
	all = slices.CompactFunc(all, func(a, b label) bool { return a.start == b.start })
	for i, l := range all {
		end, next := size, len(lines)
		if i+1 < len(all) {
			end, next = all[i+1].start, all[i+1].line
		}
		h := Heading{Start: l.start, Kind: doc.SectionChapter, Title: title(lines[l.line:next], l), Series: l.series}
		switch {
		case l.division < english.Part:
			h.Number = l.number % last
		case end-l.start < min(leastChapter, size/20):
			h.Kind = doc.SectionPart
		}
		found = append(found, h)
	}
	return found
}
