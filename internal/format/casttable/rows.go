package casttable

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"limeric/internal/format/cell"
	"limeric/internal/format/source"
)

// row is a row's cells by the names of their columns, in lower case.
type row struct {
	cells map[string]string
	line  int
}

func (r row) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.line, fmt.Errorf(format, args...))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// mostAbove is the most rows of titles and notes above the header.
const mostAbove = 20

// rows finds the header with any separator, and returns the rows below it that are not empty.
func rows(text string) ([]row, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, source.BOM))
	for _, separator := range ",\t;" {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		for range mostAbove {
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			for i := range cells {
				cells[i] = strings.ToLower(oneLine(cells[i]))
			}
			if slices.Contains(cells, "name") && slices.Contains(cells, "aliases") {
				return rowsBelow(r, cells)
			}
		}
	}
	return nil, errors.New(`expected a table with the columns "name" and "aliases", as --to cast writes, or hints in JSON`)
}

func rowsBelow(r *csv.Reader, header []string) (all []row, err error) {
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		next := row{cells: map[string]string{}}
		next.line, _ = r.FieldPos(0)
		for i, text := range cells {
			switch text = strings.TrimSpace(cell.Unguard(text)); {
			case text == "":
			case i >= len(header):
				return nil, next.errorf("%.40q is beyond the last column: put quotation marks around a cell that has a %q",
					text, string(r.Comma))
			default:
				next.cells[header[i]] = text
			}
		}
		// A header is repeated where two tables were joined.
		if len(next.cells) > 0 && next.cells["aliases"] != "aliases" {
			all = append(all, next)
		}
	}
}
