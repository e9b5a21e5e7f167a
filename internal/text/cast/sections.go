package cast

import (
	"slices"
	"sort"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/text/chapter"
)

// section is the paragraphs [first, end).
type section struct {
	chapter.Heading
	first, end int
	// writer is the name in its heading or its signature. With none, separate says that it is a document of its own.
	writer   *name
	separate bool
	// narrator is nil where the text names none.
	narrator *character
}

func (s *section) isLetter() bool {
	return s.Kind == doc.SectionLetter || s.Kind == doc.SectionQuotedLetter
}

// mayOpenSection holds for a paragraph that a line's number can stand for.
func (b *book) mayOpenSection(i int) bool {
	return i < len(b.paragraphs) && b.tokens[b.paragraphs[i].first].opensLine
}

// divide makes a section of each heading, and one of any text before them. It marks boilerplate as skipped.
func (b *book) divide(headings []chapter.Heading) []section {
	sections := []section{{Heading: chapter.Heading{Kind: doc.SectionText}}}
	for _, h := range headings {
		i := sort.Search(len(b.paragraphs), func(i int) bool { return int(b.tokens[b.paragraphs[i].first].start) >= h.Start })
		for i < len(b.paragraphs) && !b.mayOpenSection(i) {
			i++
		}
		if i < len(b.paragraphs) {
			sections = append(sections, section{Heading: h, first: i})
		}
	}
	sections = b.close(sections)
	for _, s := range sections {
		for i := s.first; i < s.end && s.Kind == doc.SectionBoilerplate; i++ {
			b.paragraphs[i].skipped = true
		}
		for i, size := s.first, 0; i < s.end; i++ {
			p := &b.paragraphs[i]
			if size += len(b.words(p.first, min(p.end, p.first+longestHeading))); size > len(s.Title) {
				break
			}
			p.title = true
		}
	}
	return sections
}

// close ends each section at the next, and drops those that are left empty.
func (b *book) close(sections []section) []section {
	end := len(b.paragraphs)
	for i := len(sections) - 1; i >= 0; i-- {
		sections[i].end, end = end, sections[i].first
	}
	return slices.DeleteFunc(sections, func(s section) bool { return s.first >= s.end })
}

// words is the text of some tokens, on one line and without marks of emphasis.
func (b *book) words(first, end int) string {
	last := &b.tokens[end-1]
	text := b.text[b.tokens[first].start:min(int(last.start)+len(last.text), len(b.text))]
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToValidUTF8(text, ""), "_", "")), " ")
}

// withDocuments adds a section for each letter or diary within one.
func (b *book) withDocuments(chapters []section) (all []section) {
	for _, s := range chapters {
		start := len(all)
		all = append(all, s)
		if s.Kind == doc.SectionBoilerplate {
			continue
		}
		for i := s.first; i < s.end; i++ {
			opening := len(all) == start+1 && s.Kind != doc.SectionText && i < s.first+3
			switch found, ok := b.documentAt(i, opening && s.Series == "letter"); {
			case !ok:
			case opening && (found.writer != nil || found.separate):
				// It is the chapter's own title, or as good as that.
				if all[start].writer == nil {
					all[start].writer, all[start].separate = found.writer, found.separate
				}
				if found.Kind == doc.SectionQuotedLetter && i > s.first && b.mayOpenSection(i) {
					all = append(all, found)
				}
			case !opening && b.mayOpenSection(i):
				all = append(all, found)
			}
		}
	}
	return b.withSigned(b.close(all))
}

const longestHeading = 48

// documentAt reads a paragraph as the heading of a letter or a diary: "Ana Roth's Journal", "Letter from Ana to Leo",
// "ANA TO LEO". Under a heading that numbers letters, less will do.
func (b *book) documentAt(i int, expected bool) (s section, ok bool) {
	p := &b.paragraphs[i]
	if p.end-p.first > longestHeading || p.skipped || b.tokens[p.first].text == "(" || i+1 == len(b.paragraphs) {
		return s, false
	}
	italic := strings.HasPrefix(b.text[b.tokens[p.first].start:], "_")
	if b.tokens[p.first].quoted && !italic {
		return s, false
	}
	var (
		writing   english.Writing
		addressed bool
		lower     int
	)
	for j := p.first; j < p.end; j++ {
		t := &b.tokens[j]
		// "Extract from a Diary" is a diary.
		if w := english.WritingOf(t.folded); writing == english.NoWriting || writing == english.Cutting && w != 0 {
			writing = w
		}
		if t.letter && !t.capital && !english.MayBeLowerInHeading(t.folded) {
			lower++
		}
		if t.text == "?" || t.text == "!" || t.folded == "i" && j > p.first+1 && b.at(p, j+1).letter ||
			t.folded == "—" && lower > 0 {
			return s, false
		}
		if addressed = addressed || t.folded == "to"; s.writer == nil && !addressed {
			s.writer = b.writerAt(p, j)
		}
	}
	last := b.tokens[p.end-1].text
	between := s.writer != nil && addressed && (expected || italic || b.tokens[p.first].upper) && b.characterLeads(p)
	// A few words in lower case may describe the writer.
	described := lower <= leastUses && (italic || writing == english.Account && s.writer != nil && last != ".")
	if lower > 0 && !described || writing == english.NoWriting && !between || last == ":" || last == "—" {
		return s, false
	}
	s.first, s.Title, s.Kind = i, b.words(p.first, p.end), doc.SectionText
	switch writing {
	case english.Diary:
		s.Kind = doc.SectionDiary
	case english.Letter, english.NoWriting:
		if s.Kind = doc.SectionLetter; b.quotedFrom(i + 1) {
			s.Kind = doc.SectionQuotedLetter
		}
	}
	appears := func(n *name) bool { return n.tags+n.calls > 0 || len(n.uses) > 1 && n.given != "" }
	if s.writer != nil && writing != english.Letter && !s.writer.character.has(appears) {
		s.writer = nil // "The Whale's Story"
	}
	s.separate = s.writer == nil && (writing == english.Cutting || writing == english.Diary || italic || addressed)
	return s, s.writer != nil || s.separate
}

// writerAt returns the name at a token, where a heading makes it an owner, a source or a sender.
func (b *book) writerAt(p *paragraph, i int) *name {
	c, end := b.knownName(p, i, p.end)
	for t := b.at(p, i-1); t.title || t.folded == "the"; t = b.at(p, i-1) {
		i--
	}
	before, after := b.at(p, i-1), b.at(p, end)
	if after.text != "-" && (!before.letter || english.MayBeLowerInHeading(before.folded)) ||
		after.folded == "'s" || after.folded == "to" {
		return c
	}
	return nil
}

// quotedFrom reports whether a quotation of several paragraphs, or of one after its date, starts here.
func (b *book) quotedFrom(i int) bool {
	for _, p := range b.paragraphs[i:min(i+3, len(b.paragraphs))] {
		if p.quoted && p.unclosed {
			return true
		}
	}
	return false
}

func (b *book) characterLeads(p *paragraph) bool {
	i := p.first
	for t := b.at(p, i); t != &edge && (!t.letter || t.function || t.title); t = b.at(p, i) {
		i++
	}
	n, _ := b.knownName(p, i, p.end)
	return n != nil
}

// knownName returns the longest name of a character that starts at a token, in any case, or nil.
func (b *book) knownName(p *paragraph, first, limit int) (found *name, end int) {
	if t := b.at(p, first); !t.capital || t.function {
		return nil, first
	}
	for end = min(limit, first+longestName); end > first; end-- {
		title, words := parts(b.tokens[first:end])
		keys := []string{keyOf(title, words), keyOf("", words)}
		if len(words) > 1 && isInitial(words[0]) { // "R. Walton"
			keys = append(keys, keyOf("", words[len(words)-1:]))
		}
		for _, key := range keys {
			if n := b.names[key]; n != nil && n.character != nil && !clash(english.GenderOfTitle(title), n.character.gender) {
				return n, end
			}
		}
	}
	return nil, first
}
