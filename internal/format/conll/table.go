package conll

import (
	"slices"
	"strconv"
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

// scratch is the memory of a document's rows. The next document's overwrite them.
type scratch struct {
	rows  []row
	cells []string
}

// parseRows splits a document's lines into sentences of rows.
func (s *scratch) parseRows(raw string, firstLine int) ([][]row, error) {
	s.rows, s.cells = s.rows[:0], s.cells[:0]
	var (
		sentences [][]row
		lines     []source.Line
	)
	for line := range source.Split(raw, firstLine) {
		comment := strings.HasPrefix(line.Text, "#")
		switch {
		case !comment && !line.Blank():
			lines = append(lines, line)
		case len(lines) > 0 && (!comment || endLine.MatchString(line.Text)):
			rows, err := s.parseSentence(lines)
			if err != nil {
				return nil, err
			}
			sentences, lines = append(sentences, rows), lines[:0]
		}
	}
	return sentences, nil
}

// appendFields adds the parts of line that spaces and tabs set apart.
func appendFields(fields []string, line string) []string {
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && line[i] != ' ' && line[i] != '\t' {
			i++
		}
		if i > start {
			fields = append(fields, line[start:i])
		}
	}
	return fields
}

func (s *scratch) parseSentence(lines []source.Line) ([]row, error) {
	s.rows = append(s.rows, make([]row, len(lines))...)
	rows := slices.Clip(s.rows[len(s.rows)-len(lines):])
	counts := map[int]int{}
	width := 0
	for i, line := range lines {
		first := len(s.cells)
		s.cells = appendFields(s.cells, line.Text)
		cols := slices.Clip(s.cells[first:])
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
		case n == bareColumns && width == bareColumns:
			r.cols, r.coref = []string{r.cols[0], "0", strconv.Itoa(i), "_"}, r.cols[1]
			continue
		case n < minColumns:
			return nil, source.Errorf(r.line, "CoNLL-2012 needs at least %d columns, but this line has %d", minColumns, n)
		case n != width:
			return nil, source.Errorf(r.line, "this line has %d columns, but others in its sentence have %d", n, width)
		}
		r.cols, r.coref = r.cols[:width-1], r.cols[width-1]
	}
	return rows, nil
}
