// Package cell keeps a user's text from becoming anything else in a spreadsheet.
package cell

import (
	"strings"
	"unicode"

	"limeric/internal/lang/english"
)

const signs = "=+-@＝＋－＠"

// Inert puts an apostrophe before each sign that could start a formula, and before
// a leading tab or line break. A spreadsheet that expects semicolons or tabs between
// cells, as in much of Europe, ignores our quotation marks and starts a cell after
// each of those, so it is not enough to look at the first character.
func Inert(text string) string {
	if !strings.ContainsAny(text, signs+"\t\r\n") {
		return text
	}
	var out strings.Builder
	startsCell := true
	for i, r := range text {
		sign, parts := strings.ContainsRune(signs, r), strings.ContainsRune("\t\r\n", r)
		if sign && startsCell || parts && i == 0 {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		startsCell = parts || r == ';' || startsCell && (r == '"' || unicode.In(r, unicode.Z, unicode.C))
	}
	return out.String()
}

// Text is Inert for a cell that must come back as it was. It also puts an apostrophe before one that
// could be taken for a number, a date or a truth value, and before one that starts with an apostrophe.
func Text(text string) string {
	if strings.HasPrefix(text, "'") || isValue(text) && Inert(text) == text {
		return "'" + Inert(text)
	}
	return Inert(text)
}

func isValue(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 1 && !english.IsCalendarName(word) && !english.FollowsTime(word) {
			return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
		}
	}
	return strings.ContainsFunc(text, unicode.IsDigit)
}

// Unguard undoes Text, whether or not a spreadsheet has kept the first apostrophe.
func Unguard(text string) string {
	var out strings.Builder
	startsCell := true
	for i, r := range text {
		rest := strings.TrimPrefix(text[i:], "'")
		guards := r == '\'' && (startsCell && strings.IndexAny(rest, signs) == 0 ||
			i == 0 && (isValue(rest) || strings.IndexAny(rest, "'\t\r\n") == 0))
		if !guards {
			out.WriteRune(r)
		}
		startsCell = strings.ContainsRune("\t\r\n;", r) || startsCell && (r == '"' || unicode.In(r, unicode.Z, unicode.C))
	}
	return out.String()
}
