package chapter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// letters is a line's letters in lower case, so that an entry matches its heading whatever its page number.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// longestContents is the most lines of a table of contents.
const longestContents = 600

// listedInContents finds a table that is headed "Contents", and the lines that repeat its entries. The table
// ends where its first entry comes again, or prose does.
func listedInContents(lines []line, size int) (listed []label, table doc.Span) {
	head := slices.IndexFunc(lines, func(l line) bool {
		return l.start < size/4 && len(l.text) < 30 && strings.TrimPrefix(letters(l.text), "tableof") == "contents"
	})
	if head < 0 {
		return nil, doc.Span{}
	}
	entries, end, first := map[string]bool{}, head+1, label{}
	for ; end < min(len(lines), head+longestContents); end++ {
		l, numbered := labelAt(lines, end)
		entry := letters(lines[end].text)
		again := entries[entry] || numbered && l.number > 0 && l.series == first.series && l.number == first.number
		spelled := numbered && l.number == 1 && first.number == 1 && first.series == "" && l.series != ""
		if spelled && l.division == english.Chapter || lines[end].gap > 1 && again ||
			lines[end].gap > 2 && len(entries) > 2 && !numbered || startsProse(lines[end:]) {
			break
		}
		if numbered && first.number == 0 {
			first = l
		}
		entries[entry] = entry != ""
	}
	if end < head+3 || end == len(lines) || end == head+longestContents {
		return nil, doc.Span{}
	}
	if startsProse(lines[end:]) { // The lines just above are its heading.
		for back := end - 1; back > head+2 && back >= end-3; back-- {
			if _, numbered := labelAt(lines, back); lines[back].opens && (numbered || back == end-1) {
				if end = back; numbered {
					break
				}
			}
		}
	}
	for i := end; i < len(lines); i++ {
		if l := lines[i]; l.opens && len(l.text) <= longestTitle && entries[letters(l.text)] && paragraph(lines[i:]) == 1 {
			listed = append(listed, label{line: i, start: l.start, titled: true})
			delete(entries, letters(l.text))
		}
	}
	if len(listed) < 2 {
		listed = nil
	}
	return listed, doc.Span{Start: lines[head].start, End: lines[end].start}
}

// startsProse holds for a paragraph that is too long for an entry, and is no list of them.
func startsProse(lines []line) bool {
	if !lines[0].opens {
		return false
	}
	size, lower := 0, 0
	for _, l := range lines[:paragraph(lines)] {
		size += len(l.text)
		if first, _ := utf8.DecodeRuneInString(l.text); unicode.IsLower(first) {
			lower++
		}
	}
	_, numbered := labelAt(lines, 0)
	return !numbered && (len(lines[0].text) > longestInCapital || lower > 0 && size > 2*longestTitle)
}

// inCapitals returns the lines in capitals that stand well apart, where they divide the whole text.
func inCapitals(lines []line, size int) (found []label) {
	for i, l := range lines {
		if l.gap > 1 && len(l.text) <= longestTitle && inUpperCase(l.text) && paragraph(lines[i:]) == 1 &&
			!strings.ContainsAny(l.text, `"“!:`) && !strings.HasSuffix(l.text, ",") &&
			size-l.start > leastChapter {
			if n := len(found); n > 0 && l.start-found[n-1].start < leastChapter {
				found = found[:n-1]
			}
			found = append(found, label{line: i, start: l.start, titled: true})
		}
	}
	if len(found) < 3 || found[len(found)-1].start-found[0].start < size/2 || repeats(lines, found) {
		return nil
	}
	return found
}

// repeats holds for such lines as "LATER.", which are no titles.
func repeats(lines []line, found []label) bool {
	seen := map[string]bool{}
	for _, l := range found {
		seen[lines[l.line].text] = true
	}
	return 4*len(seen) < 3*len(found)
}
