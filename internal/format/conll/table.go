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

// minColumns is a row with only a word and its coreference, as scorers' files have.
const minColumns = colWord + 2

// bareColumns is a row with only its document and its coreference, as some of the
// reference scorer's own test cases have. Its word is read as "_".
const bareColumns = 2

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
		case n == bareColumns && width == bareColumns:
			r.cols, r.coref = []string{r.cols[0], "0", strconv.Itoa(i), "_"}, r.cols[1]
			continue
		case n < minColumns:
			return fault.Errorf(r.line, "CoNLL-2012 needs at least %d columns, but this line has %d", minColumns, n)
		case n != width:
			return fault.Errorf(r.line, "this line has %d columns, but others in its sentence have %d", n, width)
		}
		r.cols, r.coref = r.cols[:width-1], r.cols[width-1]
	}
	return nil
}
