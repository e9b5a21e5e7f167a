package conll

import (
	"strings"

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

// parseRows splits a document's lines into sentences of rows.
func parseRows(raw string, firstLine int) ([][]row, error) {
	var (
		sentences [][]row
		lines     []source.Line
	)
	for line := range source.Split(raw+"\n\n", firstLine) {
		switch {
		case strings.HasPrefix(line.Text, "#"):
		case !line.Blank():
			lines = append(lines, line)
		case len(lines) > 0:
			rows, err := parseSentence(lines)
			if err != nil {
				return nil, err
			}
			sentences, lines = append(sentences, rows), lines[:0]
		}
	}
	return sentences, nil
}

func parseSentence(lines []source.Line) ([]row, error) {
	rows := make([]row, len(lines))
	counts := map[int]int{}
	width := 0
	for i, line := range lines {
		cols := strings.FieldsFunc(line.Text, func(r rune) bool { return r == ' ' || r == '\t' })
		// LitBank leaves the last column empty where others write "-".
		if strings.HasSuffix(line.Text, "_\t") && !strings.HasSuffix(line.Text, "*\t_\t") {
			cols = append(cols, "-")
		}
		rows[i] = row{line: line.Number, cols: cols}
		if counts[len(cols)]++; counts[len(cols)] > counts[width] {
			width = len(cols)
		}
	}
	for i := range rows {
		r := &rows[i]
		switch n := len(r.cols); {
		case n < minColumns:
			return nil, source.Errorf(r.line, "CoNLL-2012 needs at least %d columns, but this line has %d", minColumns, n)
		case n != width:
			return nil, source.Errorf(r.line, "this line has %d columns, but others in its sentence have %d", n, width)
		}
		r.cols, r.coref = r.cols[:width-1], r.cols[width-1]
	}
	return rows, nil
}
