package jsonl

import (
	"strings"
	"testing"

	"limeric/internal/doc"
)

func TestMentionsAndQuotationsHaveTheirChapter(t *testing.T) {
	at := func(start, end int) doc.Span { return doc.Span{Start: start, End: end} }
	d := &doc.Document{
		Text:       "Zoë\nI\nZoë ran.\nII\n\"No.\"",
		Entities:   []doc.Entity{{Mentions: []doc.Mention{{Span: at(0, 4)}, {Span: at(7, 11)}}}},
		Quotations: []doc.Quotation{{Span: at(20, 25), Text: `"No."`}},
		Chapters:   []doc.Chapter{{Span: at(5, 16), Title: "I"}, {Span: at(17, 25), Title: "II"}},
	}
	line := string(Encode(d, ""))
	for _, want := range []string{
		`{"start":0,"end":3,"text":"Zoë"}`, `{"start":6,"end":9,"text":"Zoë","chapter":0}`, `"chapter":1}],"chapters"`,
		`[{"chapter":0,"start":4,"end":14,"title":"I"},{"chapter":1,"start":15,"end":23,"title":"II"}]`,
	} {
		if !strings.Contains(line, want) {
			t.Errorf("no %s in %s", want, line)
		}
	}
}
