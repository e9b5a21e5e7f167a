// Package table holds the results of a study, and writes them as text and as JSON.
package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"limeric/internal/base/terminal"
	"limeric/internal/papers/figure/chart"
)

// Report is the results of one study.
type Report struct {
	Tables []*Table
	// Charts is empty for a study that has no figure.
	Charts []chart.Chart
}

// Table is rows of cells under named columns.
type Table struct {
	// Name identifies the table in JSON.
	Name, Title string
	// Note says how to read the table.
	Note    string
	Columns []Column
	// Rows holds a string, an int, a float64 or nil in each cell. NaN is as nil.
	Rows [][]any
}

// Column is a heading, which is also the key in JSON, and the decimals of its floats.
type Column struct {
	Name   string
	Places int
}

// Columns returns columns with the same number of decimals.
func Columns(places int, names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{name, places}
	}
	return columns
}

// Add adds a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }

// Labels returns a column as text.
func (t *Table) Labels(column int) []string {
	labels := make([]string, len(t.Rows))
	for i := range labels {
		labels[i], _ = t.cell(i, column)
	}
	return labels
}

// Series returns the columns from first up to end, with NaN where there is no number.
func (t *Table) Series(first, end int) (all []chart.Series) {
	for column := first; column < end; column++ {
		s := chart.Series{Name: t.Columns[column].Name}
		for i := range t.Rows {
			s.Values = append(s.Values, t.number(i, column))
		}
		all = append(all, s)
	}
	return all
}

// HeatMap draws the columns from first up to end, with the first column for labels.
func (t *Table) HeatMap(first, end int) chart.HeatMap {
	h := chart.HeatMap{
		Title: t.Title, RowLabel: t.Columns[0].Name, Rows: t.Labels(0), Values: make([][]float64, len(t.Rows)),
	}
	for column := first; column < end; column++ {
		h.Columns, h.Places = append(h.Columns, t.Columns[column].Name), t.Columns[column].Places
		for i := range t.Rows {
			h.Values[i] = append(h.Values[i], t.number(i, column))
		}
	}
	return h
}

func (t *Table) number(row, column int) float64 {
	if column < len(t.Rows[row]) {
		switch x := t.Rows[row][column].(type) {
		case int:
			return float64(x)
		case float64:
			return x
		}
	}
	return math.NaN()
}

// cell returns a cell as text, and whether it is a number. An empty one is "".
func (t *Table) cell(row, column int) (text string, isNumber bool) {
	if column >= len(t.Rows[row]) {
		return "", false
	}
	switch x := t.Rows[row][column].(type) {
	case string:
		return x, false
	case int:
		return strconv.Itoa(x), true
	case float64:
		if math.IsNaN(x) || math.IsInf(x, 0) {
			break
		}
		text = strconv.FormatFloat(x, 'f', t.Columns[column].Places, 64)
		if strings.Trim(text, "-0.") == "" {
			text = strings.TrimPrefix(text, "-")
		}
		return text, true
	}
	return "", false
}

var lineJoiner = strings.NewReplacer("\n", " ", "\t", " ")

func oneLine(text string) string { return lineJoiner.Replace(terminal.Safe(text)) }

// Text returns the tables for a terminal, with the columns of numbers set to the right.
func (r *Report) Text() []byte {
	var b bytes.Buffer
	for i, t := range r.Tables {
		if i > 0 {
			b.WriteByte('\n')
		}
		fmt.Fprintf(&b, "%s\n\n", oneLine(t.Title))
		lines := make([]string, 1+len(t.Rows))
		for column, heading := range t.Columns {
			cells, numbers := []string{oneLine(heading.Name)}, false
			width := uniseg.StringWidth(cells[0])
			for row := range t.Rows {
				text, isNumber := t.cell(row, column)
				cells, numbers = append(cells, oneLine(text)), numbers || isNumber
				width = max(width, uniseg.StringWidth(cells[row+1]))
			}
			for line, text := range cells {
				if padding := strings.Repeat(" ", width-uniseg.StringWidth(text)); numbers && column > 0 {
					lines[line] += padding + text + "  "
				} else {
					lines[line] += text + padding + "  "
				}
			}
		}
		for _, line := range lines {
			fmt.Fprintln(&b, strings.TrimRight(line, " "))
		}
		if t.Note != "" {
			fmt.Fprintf(&b, "\n%s\n", terminal.Safe(t.Note))
		}
	}
	return b.Bytes()
}

// JSON returns one line: {"tables": [{"name", "title", "note", "rows"}]}. A row is
// an object with a key for each column, and null for an empty cell.
func (r *Report) JSON() ([]byte, error) {
	type encoded struct {
		Name  string            `json:"name"`
		Title string            `json:"title"`
		Note  string            `json:"note,omitempty"`
		Rows  []json.RawMessage `json:"rows"`
	}
	tables := []encoded{}
	for _, t := range r.Tables {
		e := encoded{t.Name, t.Title, t.Note, []json.RawMessage{}}
		for row := range t.Rows {
			members := make([]string, len(t.Columns))
			for column, heading := range t.Columns {
				text, isNumber := t.cell(row, column)
				if text == "" {
					text = "null"
				} else if !isNumber {
					text = quote(text)
				}
				members[column] = quote(heading.Name) + ":" + text
			}
			e.Rows = append(e.Rows, json.RawMessage("{"+strings.Join(members, ",")+"}"))
		}
		tables = append(tables, e)
	}
	data, err := json.Marshal(map[string]any{"tables": tables})
	return append(data, '\n'), err
}

func quote(text string) string {
	data, _ := json.Marshal(text) // Any string can be encoded.
	return string(data)
}
