package conll

import (
	"slices"
	"strconv"
	"strings"

	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// The columns of a row. A column for each predicate follows them, and
// coreference is always last.
const (
	colDocument = iota
	colPart
	colNumber
	colWord
	colTag
	colParse
	colLemma
	colFrameset
	colSense
	colSpeaker
	colName
	colArguments
)

// fullColumns is the fewest with which the word is in its usual place. A narrower row, which the
// reference scorer reads too, has it just before its coreference, or has none.
const fullColumns = colWord + 2

// row is one word's line, with its last column set apart.
type row struct {
	line  int
	cols  []string
	coref string
}

// value returns a column, or "" where it is absent or a placeholder.
func (r *row) value(col int) string {
	if col >= len(r.cols) || r.cols[col] == "-" || r.cols[col] == "_" {
		return ""
	}
	return r.cols[col]
}

// table splits a document's lines into sentences of rows.
type table struct {
	rows  []row
	cells []string
}

// add takes the next line, and returns the sentence that it ends, if any. Those
// rows are valid until the next call.
func (t *table) add(line source.Line) ([]row, error) {
	comment := strings.HasPrefix(line.Text, "#")
	switch {
	case !comment && !line.Blank():
		t.addRow(line)
	case len(t.rows) > 0 && (!comment || endLine().MatchString(line.Text)):
		rows := t.rows
		t.reset()
		return rows, partLastColumn(rows)
	}
	return nil, nil
}

func (t *table) reset() { t.rows, t.cells = t.rows[:0], t.cells[:0] }

func (t *table) addRow(line source.Line) {
	first, rest := len(t.cells), line.Text
	// The document's name, which every row repeats, is often half of the file.
	if first > 0 {
		if name := t.cells[0]; len(rest) > len(name) && isGap(rest[len(name)]) && rest[:len(name)] == name {
			t.cells, rest = append(t.cells, name), rest[len(name):]
		}
	}
	t.cells = appendFields(t.cells, rest)
	// LitBank leaves the last column empty where others write "-".
	if strings.HasSuffix(line.Text, "_\t") && !strings.HasSuffix(line.Text, "*\t_\t") {
		t.cells = append(t.cells, "-")
	}
	t.rows = append(t.rows, row{line: line.Number, cols: slices.Clip(t.cells[first:])})
}

func isGap(c byte) bool { return c == ' ' || c == '\t' }

// appendFields adds the parts of line that spaces and tabs set apart.
func appendFields(fields []string, line string) []string {
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && !isGap(line[i]) {
			i++
		}
		if i > start {
			fields = append(fields, line[start:i])
		}
	}
	return fields
}

// usualWidth is the commonest number of columns in a sentence, and the first of equals.
func usualWidth(rows []row) int {
	width := len(rows[0].cols)
	if !slices.ContainsFunc(rows, func(r row) bool { return len(r.cols) != width }) {
		return width
	}
	counts := map[int]int{}
	for _, r := range rows {
		if counts[len(r.cols)]++; counts[len(r.cols)] > counts[width] {
			width = len(r.cols)
		}
	}
	return width
}

// partLastColumn checks a sentence's columns, and sets coreference apart.
func partLastColumn(rows []row) error {
	width := usualWidth(rows)
	for i := range rows {
		r := &rows[i]
		switch n := len(r.cols); {
		case n == 1:
			return fault.Errorf(r.line, "CoNLL-2012 needs a word and its coreference, but this line has one column")
		case n != width:
			return fault.Errorf(r.line, "this line has %d columns, but others in its sentence have %d", n, width)
		}
		r.cols, r.coref = r.cols[:width-1], r.cols[width-1]
	}
	if width < fullColumns {
		widen(rows)
	}
	return nil
}

// widen puts the word of narrow rows in its usual place, and leaves the columns before it empty.
// Rows with only their document or their number have the word "_".
func widen(rows []row) {
	last := len(rows[0].cols) - 1
	wordless := len(rows) > 1 && countsUp(rows, last)
	for col := range last {
		wordless = wordless && !countsUp(rows, col)
	}
	if last == 0 && len(rows) > 1 {
		wordless = wordless || !slices.ContainsFunc(rows, func(r row) bool { return r.cols[0] != rows[0].cols[0] })
	}
	for i := range rows {
		word := rows[i].cols[last]
		if wordless {
			word = "_"
		}
		rows[i].cols = []string{colWord: word}
	}
}

// countsUp reports whether a column numbers the rows.
func countsUp(rows []row, col int) bool {
	first, err := strconv.Atoi(rows[0].cols[col])
	for i := 1; i < len(rows) && err == nil; i++ {
		if rows[i].cols[col] != strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil
}
