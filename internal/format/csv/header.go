package csv

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/format/source"
)

// usualNames are those that columns often have, and qualifiers the other words that go before them.
const (
	usualNames = `(?:abstract|answer|article|author|body|caption|category|class|comment|content|context|date|` +
		`description|doc|document|feedback|headline|id|index|input|key|label|message|name|note|` +
		`paragraph|passage|post|prompt|question|quote|rating|remark|reply|response|review|score|sentence|` +
		`sentiment|source|speaker|star|story|subject|summary|text|timestamp|title|transcript|tweet|type|` +
		`url|user|utterance|value)s?`
	qualifiers = `additional|client|customer|email|employee|first|free|full|guest|last|open|original|other|patient|` +
		`product|raw|student|survey|ticket|your`
)

var (
	usualName = source.Pattern(`(?i)\A(?:(?:` + usualNames + `|` + qualifiers + `)[ -]?){0,2}` + usualNames + `:?\z`)
	// surveyQuestion matches what a form asks, and missing what stands for no number.
	surveyQuestion = source.Pattern(`(?i)\A(?:\w*\d\S* )?(?:wh|how|do|did|is there|any).*\byour?\b.*\?\z`)
	missing        = source.Pattern(`(?i)\A(?:#?n/?a|nan|null|none|unknown|\W+)\z`)
	// identifier matches a name as programs write one: user_name, userName, col2.
	identifier = source.Pattern(`\A(?:\pL[\w.]*(?:_\pL|\d)|\p{Ll}+\p{Lu})\w*\z`)
)

// verdict says what the first row of a table is.
type verdict int

const (
	unclear verdict = iota
	isHeader
	isDocument
)

// judgeFirst tells a header from a document by how it differs from the rows below it.
func judgeFirst(rows []row) verdict {
	first, below := rows[0], rows[1:]
	if slices.ContainsFunc(first.cells, isSentence) {
		return isDocument
	}
	if isCount(first.cells) { // A data frame with no names numbers its columns.
		return isHeader
	}
	found := unclear
	for i, cell := range first.cells {
		cell = strings.TrimSpace(cell)
		values := column(below, i)
		all := func(holds func(string) bool) bool {
			return len(values) > 0 && !slices.ContainsFunc(values, func(v string) bool { return !holds(v) })
		}
		switch {
		case cell == "":
		case usualName().MatchString(cell) && !slices.Contains(values, cell),
			!isNumber(cell) && all(isNumber) && !missing().MatchString(cell),
			identifier().MatchString(cell) && !slices.ContainsFunc(values, identifier().MatchString) && len(values) > 0,
			surveyQuestion().MatchString(cell) && !slices.ContainsFunc(values, isQuestion):
			return isHeader
		case isNumber(cell) && all(isNumber), slices.Contains(values, cell):
			found = isDocument
		}
	}
	return found
}

// column lists the cells of a column that are not blank.
func column(rows []row, i int) (values []string) {
	for _, r := range rows {
		if i < len(r.cells) && strings.TrimSpace(r.cells[i]) != "" {
			values = append(values, strings.TrimSpace(r.cells[i]))
		}
	}
	return values
}

// isNumber also holds for a date or a price.
func isNumber(cell string) bool {
	return !strings.ContainsFunc(cell, unicode.IsLetter) && strings.ContainsFunc(cell, unicode.IsDigit)
}

func isQuestion(cell string) bool { return strings.HasSuffix(cell, "?") }

// isCount reports whether the cells are 0, 1, 2 and so on, perhaps after an empty one.
func isCount(cells []string) bool {
	if cells[0] == "" {
		cells = cells[1:]
	}
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 0
}
