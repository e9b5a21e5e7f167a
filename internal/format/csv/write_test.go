package csv

import (
	"encoding/csv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/doc"
	"limeric/internal/format/position"
	"limeric/internal/testutil/proptest"
)

func TestRowsAreInReadingOrder(t *testing.T) {
	at := func(start, end int) doc.Span { return doc.Span{Start: start, End: end} }
	d := &doc.Document{ID: "a,b", Text: `Zoë met "=1+1". She left.`, Entities: []doc.Entity{
		{Name: "Zoë", Type: "person", Gender: "feminine", Number: "singular", Mentions: []doc.Mention{
			{Span: at(0, 4), Kind: doc.KindName}, {Span: at(17, 20), Kind: doc.KindPronoun, Sentence: 1, Confidence: 0.9714},
		}},
		{Type: "@x", Mentions: []doc.Mention{{Span: at(10, 14)}}},
	}}
	d.Chapters = []doc.Chapter{{Span: at(0, 16)}}
	want := `"a,b",0,Zoë,person,feminine,singular,0,3,Zoë,name,0,,0
"a,b",1,,'@x,,,9,13,'=1+1,,,,0
"a,b",0,Zoë,person,feminine,singular,16,19,She,pronoun,1,0.971,
`
	if got := string(Encode(d, position.CodePoints, ',')); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"=", "+", "-", "@", "＝", ";", ",", "\t", "\n", " ", "\u00a0", `"`, "a"})
	proptest.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 8).Draw(t, "text"), "")
		d := &doc.Document{
			ID: text, Text: text,
			Entities: []doc.Entity{{Name: text, Type: text, Mentions: []doc.Mention{{Span: doc.Span{End: len(text)}}}}},
		}
		table := Header + string(Encode(d, position.Bytes, ','))
		rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
		if err != nil || len(rows) != 2 || strings.ReplaceAll(rows[1][8], "'", "") != text {
			t.Fatalf("%q is read as %q (%v)", table, rows, err)
		}
		otherCells := strings.FieldsFunc(table, func(r rune) bool { return r == ';' || r == '\t' || r == '\n' })
		for _, cell := range append(rows[1], otherCells...) {
			if strings.IndexAny(strings.TrimLeft(cell, " \u00a0\t\n\""), "=+-@＝") == 0 {
				t.Fatalf("%q has the cell %q", table, cell)
			}
		}
	})
}
