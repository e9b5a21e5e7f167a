package chapter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/lang/english"
)

// line is one that is not blank, without its margins.
type line struct {
	text  string
	start int
	// gap counts the blank lines above it.
	gap int
	// opens is set on the first line of a paragraph.
	opens bool
}

func split(text string) (lines []line) {
	gap, spaced := 2, 0
	for start := len(text) - len(strings.TrimPrefix(text, "\ufeff")); start < len(text); {
		end := len(text)
		if i := strings.IndexAny(text[start:], "\r\n"); i >= 0 {
			end = start + i
		}
		if rest := strings.TrimLeftFunc(text[start:end], unicode.IsSpace); rest == "" {
			gap++
		} else {
			lines = append(lines, line{strings.TrimRightFunc(rest, unicode.IsSpace), end - len(rest), gap, gap > 0})
			spaced, gap = spaced+min(gap, 1), 0
		}
		if start = end + 1; strings.HasPrefix(text[end:], "\r\n") {
			start++
		}
	}
	// With hardly a blank line, any line may be a paragraph.
	if spaced == 1 || 40*spaced < len(lines) {
		for i := range lines {
			lines[i].opens = true
		}
	}
	return lines
}

// paragraph returns how many lines the first paragraph has.
func paragraph(lines []line) int {
	n := 1
	for n < len(lines) && !lines[n].opens {
		n++
	}
	return n
}

// plain is the words of some lines, on one, without marks of emphasis.
func plain(lines ...line) string {
	var words []string
	for _, l := range lines {
		words = append(words, strings.Fields(strings.ReplaceAll(strings.Trim(l.text, "#*="), "_", ""))...)
	}
	return strings.Join(words, " ")
}

func inUpperCase(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
}

// inTitleCase holds where every word of some length has a capital.
func inTitleCase(text string) bool {
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(word)
		if unicode.IsLower(first) && len(word) > 4 && !english.IsFunctionWord(word) {
			return false
		}
	}
	return true
}

const (
	longestTitle     = 80
	longestInCapital = 240
)

// title is a heading's own line or paragraph, and the one below where that is the chapter's name.
func title(lines []line, l label) string {
	n := paragraph(lines)
	if n > 3 || len(plain(lines[:n]...)) > longestInCapital {
		return plain(lines[0])
	}
	own := plain(lines[:n]...)
	if l.titled || n > 1 || n == len(lines) {
		return own
	}
	below := lines[n:]
	if n = paragraph(below); n > 4 || n == len(below) && l.division != english.Part {
		return own
	}
	name := plain(below[:n]...)
	first, _ := utf8.DecodeRuneInString(name)
	final, _ := utf8.DecodeLastRuneInString(name)
	next, numbered := labelAt(below, 0)
	switch {
	case numbered && next.division != english.Unnumbered,
		!unicode.IsLetter(first) && (!inUpperCase(name) || strings.ContainsAny(name, "!?")):
	case strings.ContainsRune(",:;-", final):
	case inUpperCase(name) && len(name) <= longestInCapital,
		n == 1 && len(name) <= longestTitle &&
			(unicode.IsLetter(final) || inTitleCase(name) && below[0].gap > 0 && len(lines) > 9):
		return own + " " + name
	}
	return own
}
