package csv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/format/source"
)

// separators are in order of preference. A tab is seldom there by chance, and a comma often.
const separators = "\t;|,"

// maxPreamble is the most rows of titles and notes above a header.
const maxPreamble = 20

// layout is how a table is written, and where its texts are.
type layout struct {
	separator rune
	// header has no cells where there is none. The rows from line first on are documents.
	header       row
	first, width int
	// text is the index of a column. guessed tells that only its content marks it.
	text    int
	guessed bool
	// doubtful tells that the first document may be a header.
	doubtful bool
}

// excelHint is the line with which a file tells Excel its separator.
var excelHint = source.Pattern(`\A"?sep=([!#-/:-@[-\x60{-~\t])"?[,;\t]*[\r\n]`)

// findLayout takes the start of a table. One with no rows has a layout of no width.
func findLayout(head []byte, whole bool, opts Options) (layout, error) {
	column, choices, skip := opts.Column, []rune(separators+string(noSeparator)), 0
	if m := excelHint().FindSubmatch(head); m != nil {
		choices, skip = []rune(string(m[1])), 1
	}
	samples := make([][]row, len(choices))
	for i := range samples {
		rows := sample(head, whole, choices[i], opts.Quoting)
		if samples[i] = rows[min(skip, len(rows)):]; len(samples[i]) == 0 {
			return layout{}, nil
		}
	}
	if l, ok := byName(samples, choices, cmp.Or(column, "text")); ok {
		if column == "" && l.header.index("Pronoun-offset") >= 0 {
			return l, errors.New("GAP's table needs tabs, and nothing above its header: " +
				"save it so, or give --text-field Text for its texts alone")
		}
		return l, nil
	}
	l, rows := byShape(samples, choices)
	number, err := strconv.Atoi(column)
	numbered, prose := err == nil && 1 <= number && number <= l.width, proseColumns(rows[min(len(rows)-1, 1):], l.width)
	if numbered {
		l.text = number - 1
	} else if len(prose) == 1 {
		l.text, l.guessed = prose[0], l.width > 1
	}
	first, found := judgeFirst(rows), numbered || column == "" && (l.width == 1 || l.guessed)
	if first == isHeader || first == unclear && !numbered {
		l.header, l.first = rows[0], rows[0].line+1
	}
	switch {
	case !found && column != "":
		return l, fmt.Errorf("there is no column %q: %s", column, l.choices())
	case !found:
		return l, errors.New(`no column is called "text", so name the one that holds it with --text-field: ` +
			l.choices())
	case first == unclear && !numbered:
		return l, fmt.Errorf("there seems to be no header: give --text-field %d to read this row too, "+
			"or --text-field %.40q if it is the header", l.text+1, l.names()[l.text])
	}
	l.doubtful = first == unclear
	return l, nil
}

// index finds a column by its name, in any case unless one has just that.
func (r row) index(name string) int {
	if i := slices.Index(r.cells, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
}

// byName takes as the header the first row that has the name, with the separator that
// gives that row the most cells. A lone cell above a wider header is a title.
func byName(samples [][]row, choices []rune, name string) (best layout, ok bool) {
	if _, err := strconv.Atoi(name); err == nil {
		return best, false
	}
	for i, rows := range samples {
		for j, r := range rows[:min(len(rows), maxPreamble)] {
			text, width := r.index(name), r.width()
			earlier := cmp.Or(best.header.line-r.line, width-best.width) > 0
			if text >= 0 && (!ok || width > 1 && (best.width == 1 || earlier)) &&
				!isData(rows, j, text) && !insideCell(samples, r.line) {
				best, ok = layout{separator: choices[i], header: r, first: r.line + 1, width: width, text: text}, true
			}
		}
	}
	if ok && len(best.header.cells) == 1 && len(choices) > 1 {
		best.separator = noSeparator
	}
	return best, ok
}

// isData reports whether row i has a column's name only by chance: as a word of "call, text,
// or write", or as a value under a header of its own.
func isData(rows []row, i, column int) bool {
	r := rows[i]
	if i == 0 || r.width() < 2 {
		return false
	}
	if r.spaced() {
		_, width := tableIn(rows[i:])
		if i == len(rows)-1 || width != len(r.cells) || slices.ContainsFunc(r.cells, isSentence) {
			return true
		}
	}
	heads := func(above row) bool {
		return above.width() >= r.width() && !slices.ContainsFunc(above.cells[1:above.width()], isNoName)
	}
	recurs := func(other row) bool {
		return column < len(other.cells) && other.cells[column] == r.cells[column] &&
			!slices.Equal(other.cells, r.cells)
	}
	hasValue := slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && isNoName(cell) })
	return slices.ContainsFunc(rows[:i], heads) && (hasValue || slices.ContainsFunc(rows, recurs))
}

// insideCell reports whether, with any separator, a line goes on with a quoted cell.
func insideCell(samples [][]row, line int) bool {
	return slices.ContainsFunc(slices.Concat(samples...), func(r row) bool {
		return r.fault == nil && r.line < line && line <= r.lastLine
	})
}

// byShape takes the first separator that gives the rows one width, and also returns
// those rows. The first is not yet known to be a header.
func byShape(samples [][]row, choices []rune) (layout, []row) {
	i, start, width := 0, 0, 0
	for ; i < len(samples); i++ {
		if start, width = tableIn(samples[i]); width > 1 && (choices[i] == '\t' || !punctuates(samples[i][start:])) {
			break
		}
	}
	if i == len(samples) {
		i, start, width = i-1, 0, 1
	}
	rows := samples[i][start:]
	if len(rows) > 2 && groupsColumns(rows[0], rows[1]) {
		rows = rows[1:]
	}
	// Each row may end with a separator.
	width = min(width, slices.MaxFunc(rows, func(a, b row) int { return a.width() - b.width() }).width())
	return layout{separator: choices[i], first: rows[0].line, width: max(width, 1)}, rows
}

// groupsColumns reports whether a row only names groups of the columns in the header under it.
func groupsColumns(above, header row) bool {
	return slices.Contains(above.cells[1:], "") && !slices.ContainsFunc(above.cells, isSentence) &&
		!slices.ContainsFunc(header.cells, isNoName)
}

// isNoName reports whether a cell is unfit to name a column.
func isNoName(cell string) bool {
	return isSentence(cell) || !strings.ContainsFunc(cell, unicode.IsLetter)
}

// tableIn returns the first row of the table, and the width that nearly all its rows
// have. That is 0 where there is none.
func tableIn(rows []row) (start, width int) {
	counts := map[int]int{}
	for _, r := range rows {
		if n := len(r.cells); n > 1 && r.fault == nil {
			if counts[n]++; counts[n] >= counts[width] {
				width = n
			}
		}
	}
	// A spreadsheet pads a title with empty cells.
	start = slices.IndexFunc(rows, func(r row) bool { return len(r.cells) == width && r.width() > 1 })
	if start < 0 || start >= maxPreamble || 4*counts[width] < 3*(len(rows)-start) || start > 0 && start == len(rows)-1 {
		return 0, 0
	}
	return start, width
}

// punctuates reports whether the separator is only the comma or semicolon of sentences.
func punctuates(rows []row) bool {
	return isSentence(strings.Join(rows[0].cells, "")) && rows[0].spaced()
}

// spaced reports whether a space follows each separator.
func (r row) spaced() bool {
	return !slices.ContainsFunc(r.cells[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
}

// isSentence tells a text from the name of a column, which may be a survey's question.
func isSentence(cell string) bool {
	words, cell := len(strings.Fields(cell)), strings.TrimRight(cell, ` "'”’`)
	return words > 2 && strings.ContainsAny(cell[max(len(cell)-1, 0):], ".!") ||
		words > 5 && !strings.HasSuffix(cell, "?") && !strings.HasSuffix(cell, ")")
}

// proseColumns lists the columns whose cells have several words on average.
func proseColumns(rows []row, width int) (columns []int) {
	const leastWords = 4
	words, filled := make([]int, width), make([]int, width)
	for _, r := range rows {
		for i, cell := range r.cells[:min(len(r.cells), width)] {
			if n := len(strings.Fields(cell)); n > 0 {
				words[i], filled[i] = words[i]+n, filled[i]+1
			}
		}
	}
	for i := range width {
		if filled[i] > 0 && words[i] >= leastWords*filled[i] {
			columns = append(columns, i)
		}
	}
	return columns
}

// names has one for each column, which is empty where the header gives none.
func (l layout) names() []string {
	names := make([]string, max(l.width, len(l.header.cells)))
	for i, cell := range l.header.cells {
		names[i] = strings.TrimSpace(cell)
	}
	return names
}

func (l layout) choices() string {
	const most = 12
	if l.header.cells == nil {
		return fmt.Sprintf("there is no header, so give a number from 1 to %d", l.width)
	}
	var quoted []string
	for _, name := range l.names()[:min(l.width, most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if l.width > most {
		quoted = append(quoted, "...")
	}
	return "the columns are " + strings.Join(quoted, ", ")
}
