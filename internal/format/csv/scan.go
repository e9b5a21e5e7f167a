package csv

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
)

// noSeparator is that of a table with one column.
const noSeparator = '\n'

// row is a record, which may go over several lines.
type row struct {
	cells []string
	// line is its first, and lastLine that on which its last quoted cell closes, or 0.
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

// scanner splits a table as RFC 4180 does, with any separator and any line ends. It is not
// encoding/csv, which changes the line breaks in a cell, knows no lone CR, and either
// refuses a quotation mark in a cell or lets one swallow the rows below.
type scanner struct {
	r         *bufio.Reader
	separator byte
	// padded drops the spaces after a separator.
	padded bool
	// breaks counts the lines that have ended, and size the bytes of this row.
	breaks, size int
	// raw is the cell as it is written.
	raw []byte
	err error
}

// next returns the next byte. After the last it returns line breaks, and sets err.
func (s *scanner) next() (c byte) {
	if s.size++; s.err == nil {
		s.err = limit.Line.Check(s.size)
	}
	if s.err == nil {
		c, s.err = s.r.ReadByte()
	}
	if s.err != nil {
		return '\n'
	}
	if c == '\n' || c == '\r' && !s.ahead('\n') {
		s.breaks++
	}
	s.raw = append(s.raw, c)
	return c
}

func (s *scanner) ahead(c byte) bool {
	head, _ := s.r.Peek(1) // The read that follows meets an error again.
	return len(head) == 1 && head[0] == c
}

func (s *scanner) ends(c byte) bool { return c == s.separator || c == '\n' || c == '\r' }

// scan returns the next row that is not blank. The error is io.EOF after the last.
func (s *scanner) scan() (row, error) {
	for s.err == nil {
		r := row{line: s.breaks + 1}
		s.size = 0
		for last := false; !last; {
			var cell string
			cell, last = s.cell(&r)
			r.cells = append(r.cells, cell)
			if err := limit.Columns.Check(len(r.cells)); err != nil {
				s.err = err
			}
		}
		if (s.err == nil || errors.Is(s.err, io.EOF)) && (r.fault != nil || r.width() > 0) {
			return r, nil
		}
	}
	return row{line: s.breaks + 1}, s.err
}

// cell returns the next cell of r, and whether it is the last.
func (s *scanner) cell(r *row) (text string, last bool) {
	s.raw = s.raw[:0]
	c := s.next()
	for c == ' ' {
		c = s.next()
	}
	quoted := c == '"'
	if quoted {
		line := s.breaks + 1
		text, c = s.quoted()
		switch {
		case c == '"':
			r.fault, c = fault.Errorf(line, "a quotation mark opens a cell here and never closes, so the rest of the file is not read"), '\n'
		case s.ends(c):
			r.lastLine = line + strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
		case line == s.breaks+1 && (s.separator == '\t' || s.separator == noSeparator):
			quoted = false // Such files often quote nothing, and this is speech.
		default:
			r.fault = fault.Errorf(line, `the quoted cell that starts here has a lone quotation mark in line %d: write it twice ("")`, s.breaks+1)
		}
	}
	for !s.ends(c) {
		c = s.next()
	}
	if !quoted {
		if text = string(s.raw); s.err == nil {
			text = text[:len(text)-1]
		}
		if s.padded {
			text = strings.Trim(text, " ")
		}
	}
	if c == '\r' && s.ahead('\n') {
		s.next()
	}
	return text, c == '\n' || c == '\r'
}

// quoted reads on from an opening mark. It returns the cell and the first byte after it that
// is no space, or a quotation mark where the input has ended first.
func (s *scanner) quoted() (text string, after byte) {
	start := len(s.raw)
	for {
		if c := s.next(); s.err != nil {
			return "", '"'
		} else if c != '"' {
			continue
		}
		end := len(s.raw) - 1
		if after = s.next(); after == '"' {
			continue
		}
		for after == ' ' {
			after = s.next()
		}
		if after == '"' {
			after = ' '
		}
		return strings.ReplaceAll(string(s.raw[start:end]), `""`, `"`), after
	}
}

// sample returns the first rows of a table that starts with head. Unless head is the whole
// of it, the row that head cuts short is left out.
func sample(head []byte, whole bool, separator byte) []row {
	const most = 100
	s := scanner{r: bufio.NewReader(bytes.NewReader(head)), separator: separator}
	var rows []row
	for len(rows) < most {
		r, err := s.scan()
		if err != nil || s.err != nil && !whole && len(rows) > 1 {
			break
		}
		rows = append(rows, r)
	}
	return slices.Clip(rows)
}
