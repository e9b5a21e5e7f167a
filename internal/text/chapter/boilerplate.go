package chapter

import (
	"regexp"
	"slices"
	"strings"

	"limeric/internal/doc"
)

var (
	startMark = regexp.MustCompile(`(?i)^\*{3} ?START OF (THE|THIS) PROJECT GUTENBERG|^\*END\*? ?THE SMALL PRINT`)
	endMark   = regexp.MustCompile(`(?i)^(\*{3} ?)?END OF (THE |THIS )?PROJECT GUTENBERG`)
	// credit opens a paragraph of the header, which may follow the mark.
	credit = regexp.MustCompile(`(?i)^\W*((the )?project gutenberg('s|’s| e-?book| e-?text)|` +
		`(produced|transcribed|scanned) (by|from)|transcriber['’]?s note|` +
		`(this )?e-?(text|book) (was )?(prepared|produced|is for the use)|` +
		`(title|author|release date|posting date|language|character set encoding|credits):)`)
	imprintWords = regexp.MustCompile(`(?i)all rights reserved|\bISBN\b|©|^copyright\b|first published|` +
		`^printed (in|by)|^published by|library of congress|public domain|this is a work of fiction`)
)

// longestNotice is more bytes than Project Gutenberg has ever put between two books.
const longestNotice = 48 << 10

// gutenberg returns Project Gutenberg's headers and licences, in order. A file may hold several books.
func gutenberg(lines []line, size int) (found []doc.Span) {
	startOf := func(i int) int {
		if i < len(lines) {
			return lines[i].start
		}
		return size
	}
	afterCredits := func(i int) int {
		for i < len(lines) && len(lines[i].text) < longestEntry && credit.MatchString(lines[i].text) {
			i += paragraph(lines[i:])
		}
		return i
	}
	open := -1
	if len(lines) > 0 && credit.MatchString(lines[0].text) && strings.Contains(letters(lines[0].text), "gutenberg") {
		found, open = append(found, doc.Span{End: startOf(afterCredits(0))}), 0
	} else if slices.ContainsFunc(lines[:min(len(lines), 40)], func(l line) bool { return credit.MatchString(l.text) }) {
		open = 0
	}
	for i, l := range lines {
		switch first := l.text[0]; {
		case first != '*' && first != 'E':
		case startMark.MatchString(l.text):
			end := i + 1
			if !strings.HasSuffix(l.text, "*") && end < len(lines) && strings.HasSuffix(lines[end].text, "***") {
				end++
			}
			if open < 0 || l.start-open > longestNotice {
				open = l.start
			}
			for len(found) > 0 && found[len(found)-1].Start >= open {
				found = found[:len(found)-1]
			}
			found, open = append(found, doc.Span{Start: open, End: startOf(afterCredits(end))}), -1
		case endMark.MatchString(l.text) && (open <= 0 || l.start-open > longestNotice):
			open = l.start
		}
	}
	if open > 0 && size-open <= longestNotice {
		found = append(found, doc.Span{Start: open, End: size})
	}
	return found
}

// imprint returns the paragraphs of a copyright page, which come before the first chapter.
func imprint(lines []line, before int) (found []doc.Span) {
	for i := 0; i < len(lines) && lines[i].start < min(before, Long); {
		n := paragraph(lines[i:])
		text := plain(lines[i : i+n]...)
		if i+n < len(lines) && len(text) < 2*longestEntry && imprintWords.MatchString(text) {
			found = append(found, doc.Span{Start: lines[i].start, End: lines[i+n].start})
		}
		i += n
	}
	return found
}
