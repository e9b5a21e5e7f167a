package csv

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
)

// noSeparator is that of a table with one column. It is a noncharacter, which no text has.
const noSeparator = '\uffff'

// Quoting says what a quotation mark at the start of a cell is. With the zero value it
// quotes the cell where it can, and a row that can be read both ways fails.
type Quoting string

// The choices of a user.
const (
	// Quoted cells are as in RFC 4180.
	Quoted Quoting = "rfc4180"
	// Unquoted cells have their quotation marks as text.
	Unquoted Quoting = "none"
)

// Validate refuses any other name.
func (q Quoting) Validate() error {
	if q != "" && q != Quoted && q != Unquoted {
		return errors.New("must be rfc4180 or none")
	}
	return nil
}

// row is a record, which may go over several lines.
type row struct {
	cells          []string
	line, lastLine int
	// fault is set where its quotation marks are wrong.
	fault error
}

// width is the number of cells up to the last that is not blank. Ctrl-Z, with which
// Windows' copy command ends the files that it joins, is blank.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && strings.TrimSpace(strings.TrimSuffix(r.cells[n-1], "\x1a")) == "" {
		n--
	}
	return n
}

// rows splits a table with encoding/csv.
type rows struct {
	*lines
	parser  *csv.Reader
	quoting Quoting
	// unread is the rest of the line that the parser is reading.
	unread string
	// quotes counts the quotation marks of the current row, and cells the separators outside them.
	quotes, cells int
}

// newRows drops the spaces after each separator if the table is padded.
func newRows(r io.Reader, separator rune, quoting Quoting, padded bool) *rows {
	s := &rows{lines: newLines(r), quoting: quoting}
	s.parser = csv.NewReader(s)
	s.parser.Comma, s.parser.FieldsPerRecord, s.parser.TrimLeadingSpace = separator, -1, padded && separator != '\t'
	return s
}

func (s *rows) separator() string { return string(s.parser.Comma) }

// Read gives the parser no more than a line, so that it never reads past its row.
// A row with too many cells is refused before the parser makes room for them.
func (s *rows) Read(p []byte) (int, error) {
	if s.unread == "" {
		next, err := s.take()
		for part := range strings.SplitAfterSeq(next.text, `"`) {
			s.cells += strings.Count(part, s.separator()) * (1 - s.quotes%2)
			s.quotes += strings.Count(part, `"`)
		}
		if err = cmp.Or(err, limit.Columns.Check(s.cells+1)); err != nil {
			return 0, err
		}
		s.unread = next.text + "\n"
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// next returns the next row that is not blank. The error is io.EOF after the last.
func (s *rows) next() (row, error) {
	for {
		s.taken, s.size, s.quotes, s.cells = s.taken[:0], 0, 0, 0
		r := row{line: s.number + 1}
		first, err := s.take()
		switch {
		case err != nil:
		case first.text == "":
		case s.quoting == Unquoted:
			r.cells, err = s.asWritten()
		default:
			s.giveBack(0)
			s.size = 0
			err = s.parse(&r)
		}
		if r.lastLine = s.number; err != nil || r.fault != nil || r.width() > 0 {
			return r, err
		}
	}
}

// parse reads a row by RFC 4180. People and programs that quote nothing break those rules
// with speech and inches, and then a mark must not swallow the rows below it.
func (s *rows) parse(r *row) (err error) {
	r.cells, err = s.parser.Read()
	if errors.Is(err, csv.ErrBareQuote) {
		r.cells, err = s.withBareQuotes()
	}
	unclosed := errors.Is(err, csv.ErrQuote) || limit.Exceeded(err) && s.linesAreRows()
	switch {
	case err == nil:
		if s.restore(r.cells); s.quoting == "" && s.mayBeRows(r.cells) {
			r.fault = fault.Errorf(r.line, "a quotation mark opens a cell here and one closes it in line %d, "+
				"but those lines may be rows: give --quoting none if they are, or else --quoting rfc4180", s.number)
		}
		return nil
	case !unclosed:
		return err
	case len(s.taken) == 1 || s.linesAreRows():
		s.giveBack(1)
		if s.quoting == "" && (s.parser.Comma == '\t' || s.parser.Comma == noSeparator) {
			r.cells, err = s.asWritten()
			return err
		}
	}
	if r.fault = fault.Errorf(r.line, "%w", errQuote); s.number > r.line {
		r.fault = fault.Errorf(r.line, "%w. The lines up to %d are not read", errQuote, s.number)
	}
	return nil
}

var errQuote = errors.New(`a quotation mark opens a cell here, but none ends it: ` +
	`write a mark inside a quoted cell twice (""), or give --quoting none if no cell is quoted`)

// asWritten splits the row's first line, whose quotation marks are text.
func (s *rows) asWritten() ([]string, error) {
	text := s.taken[0].text + strings.TrimRight(s.taken[0].end, "\r\n")
	cells := strings.SplitN(text, s.separator(), limit.Columns.Max+1)
	return cells, limit.Columns.Check(len(cells))
}

// withBareQuotes reads the row again, with quotation marks allowed inside a cell. The
// parser then also allows a cell that never closes, which is refused here.
func (s *rows) withBareQuotes() ([]string, error) {
	var b strings.Builder
	for _, l := range s.taken {
		b.WriteString(l.text + "\n")
	}
	written := b.String()
	if err := limit.Columns.Check(strings.Count(written, s.separator()) + 1); err != nil {
		return nil, err
	}
	lazy := csv.NewReader(strings.NewReader(written))
	lazy.Comma, lazy.LazyQuotes = s.parser.Comma, true
	lazy.TrimLeadingSpace = lazy.Comma != '\t' &&
		(s.parser.TrimLeadingSpace || strings.Contains(written, s.separator()+` "`))
	cells, err := lazy.Read()
	for _, cell := range cells {
		if lazy.TrimLeadingSpace {
			written = strings.TrimSpace(written) + "\n"
		}
		if strings.HasPrefix(written, `"`) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		rest, ok := strings.CutPrefix(written, cell)
		if !ok {
			return nil, csv.ErrQuote
		}
		written = strings.TrimPrefix(rest, s.separator())
	}
	return cells, err
}

// linesAreRows reports whether the row has a further line, and that has as many cells as the first.
func (s *rows) linesAreRows() bool {
	rest := s.taken[min(len(s.taken), 1):]
	i := slices.IndexFunc(rest, func(l line) bool { return strings.TrimSpace(l.text) != "" })
	if i < 0 {
		return len(rest) > 0
	}
	before, _, _ := strings.Cut(s.taken[0].text, `"`)
	return strings.Count(rest[i].text, s.separator()) >= strings.Count(before, s.separator()) &&
		(s.parser.Comma == noSeparator || strings.Contains(rest[i].text, s.separator()))
}

// mayBeRows reports whether each line of a row would also be a whole row. Cells of prose
// have commas as a rule, so with any separator but a tab the lines must be numbered too.
func (s *rows) mayBeRows(cells []string) bool {
	if len(s.taken) < 2 || len(cells) < 2 {
		return false
	}
	for _, l := range s.taken {
		first, _, _ := strings.Cut(l.text, s.separator())
		_, unnumbered := strconv.Atoi(first)
		whole := strings.Count(l.text, s.separator()) == len(cells)-1 && first != ""
		if l.text != "" && (!whole || unnumbered != nil && s.parser.Comma != '\t' || strings.Contains(l.text, `""`)) {
			return false
		}
	}
	return true
}

// sample returns the first rows of a table that starts with head. Unless head is the whole
// of it, the row that head cuts short is left out.
func sample(head []byte, whole bool, separator rune, quoting Quoting) []row {
	const most = 100
	if !whole && bytes.Count(head, []byte(`"`))%2 == 1 { // It ends inside a cell.
		head = append(slices.Clip(head), '"')
	}
	s := newRows(bytes.NewReader(head), separator, quoting, false)
	var all []row
	for len(all) < most {
		r, err := s.next()
		if err != nil {
			break
		}
		if r.fault != nil && len(r.cells) == 0 {
			r.cells = []string{s.taken[0].text}
		}
		all = append(all, r)
	}
	if !whole && len(all) > 2 {
		all = all[:len(all)-1]
	}
	return slices.Clip(all)
}
