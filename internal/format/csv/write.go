package csv

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// Header names the columns. Without its byte-order mark, Excel reads UTF-8 as a
// legacy code page.
const Header = source.BOM + "document,entity,name,type,gender,number,start,end,text,kind,sentence,confidence\n"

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

	var out bytes.Buffer
	w, offsets, id := csv.NewWriter(&out), position.NewOffsets(d.Text, unit), inert(d.ID)
	w.Comma = separator
	for _, r := range rows {
		var sentence, confidence string
		if r.Kind != "" {
			sentence = strconv.Itoa(r.Sentence)
		}
		if r.Confidence > 0 {
			confidence = strconv.FormatFloat(r.Confidence, 'f', 3, 64)
		}
		e := &d.Entities[r.entity]
		_ = w.Write([]string{ // A buffer takes everything.
			id, strconv.Itoa(r.entity), inert(e.Name), inert(e.Type), inert(e.Gender), inert(e.Number),
			strconv.Itoa(offsets.FromByte(r.Start)), strconv.Itoa(offsets.FromByte(r.End)),
			inert(d.Slice(r.Span)), inert(string(r.Kind)), sentence, confidence,
		})
	}
	w.Flush()
	return out.Bytes()
}

// inert puts an apostrophe before each sign that could start a formula, and before
// a leading tab or line break. A spreadsheet that expects semicolons or tabs between
// cells, as in much of Europe, ignores our quotation marks and starts a cell after
// each of those, so it is not enough to look at the first character.
func inert(text string) string {
	var out strings.Builder
	startsCell := true
	for i, r := range text {
		sign, parts := strings.ContainsRune("=+-@＝＋－＠", r), strings.ContainsRune("\t\r\n", r)
		if sign && startsCell || parts && i == 0 {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		startsCell = parts || r == ';' || startsCell && (r == '"' || unicode.In(r, unicode.Z, unicode.C))
	}
	return out.String()
}
