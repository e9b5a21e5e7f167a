package csv

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"

	"limeric/internal/doc"
	"limeric/internal/format/cell"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// Header names the columns. Without its byte-order mark, Excel reads UTF-8 as a
// legacy code page.
const Header = source.BOM + "document,entity,name,type,gender,number,start,end,text,kind,sentence,confidence,chapter\n"

// Encode returns a row for each mention of d, in reading order. Offsets count the unit.
func Encode(d *doc.Document, unit position.Unit, separator rune) []byte {
	type row struct {
		entity int
		*doc.Mention
	}
	var rows []row
	for i, e := range d.Entities {
		for j := range e.Mentions {
			rows = append(rows, row{i, &e.Mentions[j]})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return a.Compare(b.Span) })

	t, offsets := newOutput(separator), position.NewOffsets(d.Text, unit)
	for _, r := range rows {
		var sentence string
		if r.Kind != "" {
			sentence = strconv.Itoa(r.Sentence)
		}
		e := &d.Entities[r.entity]
		t.add(d.ID, strconv.Itoa(r.entity), e.Name, e.Type, e.Gender, e.Number,
			strconv.Itoa(offsets.FromByte(r.Start)), strconv.Itoa(offsets.FromByte(r.End)),
			d.Slice(r.Span), string(r.Kind), sentence, probability(r.Confidence), chapterAt(d, r.Start))
	}
	return t.bytes()
}

func probability(p float64) string {
	if p <= 0 {
		return ""
	}
	return strconv.FormatFloat(p, 'f', 3, 64)
}

func chapterAt(d *doc.Document, offset int) string {
	if i := d.ChapterAt(offset); i != doc.NoChapter {
		return strconv.Itoa(i)
	}
	return ""
}

// output is rows in which no cell is a formula.
type output struct {
	buffer bytes.Buffer
	w      *csv.Writer
}

func newOutput(separator rune) *output {
	t := &output{}
	t.w = csv.NewWriter(&t.buffer)
	t.w.Comma = separator
	return t
}

func (t *output) add(cells ...string) {
	for i, text := range cells {
		cells[i] = cell.Inert(text)
	}
	_ = t.w.Write(cells) // A buffer takes everything.
}

func (t *output) bytes() []byte {
	t.w.Flush()
	return t.buffer.Bytes()
}
