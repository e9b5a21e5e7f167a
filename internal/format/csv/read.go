// Package csv reads a column of a table as a batch of texts, and writes the mentions of
// documents as a table for a spreadsheet.
package csv

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/source"
)

// headSize is how much of a table its layout is found from.
const headSize = 64 << 10

// Options says how to read a table.
type Options struct {
	// Column is the name or the number of the one with the texts. Where it is empty, that is
	// the one called "text", or else the only one with prose.
	Column  string
	Quoting Quoting
}

// Read yields a document for each row that is not blank. A column "id" gives the ids, and
// the others pass through to JSON.
func Read(f *source.File, opts Options) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		head := f.Peek(headSize)
		l, err := findLayout(head, len(head) < headSize, opts)
		if err != nil {
			yield(nil, f.Fail(f.Path, cmp.Or(f.Fault(headSize), fault.Errorf(max(l.header.line, 1), "%w", err))))
			return
		}
		if l.width == 0 {
			// Nothing but blanks so far. The rows that may yet follow are plain texts.
			l = layout{separator: noSeparator, width: 1, first: 1 + len(excelHint().FindAll(head, 1))}
		}
		t := table{layout: l, id: l.header.index("id")}
		if t.id == l.text {
			t.id = -1
		}
		names := l.names()
		t.columns = jsonl.NewColumns(names, l.text, t.id)
		if l.guessed {
			f.Warnf(l.header.line, "the texts are taken from column %d %q: if that is wrong, give --text-field",
				l.text+1, names[l.text])
		}
		if l.doubtful {
			f.Warnf(l.first, "this row is read as a document: if it is a header, give --text-field the column's name")
		}
		s := newRows(f, l.separator, opts.Quoting, l.padded())
		for {
			r, err := s.next()
			switch {
			case errors.Is(err, io.EOF):
				return
			case limit.Exceeded(err):
				yield(nil, f.Fail(f.At(r.line), &fault.Error{Code: fault.TooLarge, Line: r.line, Err: err}))
				return
			case err != nil:
				yield(nil, fault.CannotRead(f.Path, err))
				return
			case r.line >= l.first && !l.repeats(r) && !yield(t.document(f, r.trimmed(l.padded()))):
				return
			}
		}
	}
}

// padded reports whether the header has a space after each separator.
func (l layout) padded() bool {
	tight := func(cell string) bool { return !strings.HasPrefix(cell, " ") }
	cells := l.header.cells
	return l.width > 1 && len(cells) > 1 && !slices.ContainsFunc(cells[1:max(l.header.width(), 2)], tight)
}

// trimmed drops the spaces around the cells of a padded table.
func (r row) trimmed(padded bool) row {
	for i := 0; padded && i < len(r.cells); i++ {
		r.cells[i] = strings.Trim(r.cells[i], " ")
	}
	return r
}

// repeats reports whether r is the header again, as in files that were joined.
func (l layout) repeats(r row) bool {
	return l.width > 1 && slices.EqualFunc(r.cells, l.header.cells, func(a, b string) bool {
		return strings.Trim(a, source.BOM+` "`) == strings.TrimSpace(b)
	})
}

type table struct {
	layout
	// id is the index of a column, or -1.
	id      int
	columns jsonl.Columns
}

func (t table) document(f *source.File, r row) (*doc.Document, error) {
	id := f.At(r.line)
	if 0 <= t.id && t.id < len(r.cells) {
		id = cmp.Or(strings.ToValidUTF8(strings.TrimSpace(r.cells[t.id]), "\ufffd"), id)
	}
	err := cmp.Or(r.fault, source.CheckText(strings.Join(r.cells, ","), r.line))
	switch {
	case err != nil:
	case r.width() > max(t.width, len(t.header.cells)):
		err = fault.Errorf(r.line, "this row has %d cells, but the table has %d columns: "+
			"put a cell that holds %q in quotation marks", r.width(), t.width, t.separator)
	case len(r.cells) <= t.text:
		err = fault.Errorf(r.line, "this row ends before column %d, which has the text", t.text+1)
	}
	if err != nil {
		return nil, f.Fail(id, err)
	}
	origin := t.columns.Origin(r.cells[:max(r.width(), min(t.width, len(r.cells)))])
	options := doc.Options{Markup: doc.MaybeHTML}
	return &doc.Document{ID: id, Text: r.cells[t.text], Options: options, Origin: origin}, nil
}
