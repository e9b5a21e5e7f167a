package jsonl

import (
	"encoding/json"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/casttable"
)

// castKey holds the cast's table, as one string.
const castKey = "cast_table"

func isCastTable(value json.RawMessage) bool {
	var table string
	return json.Unmarshal(value, &table) == nil && strings.HasPrefix(table, casttable.Header)
}

type chapter struct {
	Chapter int `json:"chapter"`
	span
	Title string `json:"title"`
}

type section struct {
	Section int `json:"section"`
	span
	Kind     doc.SectionKind `json:"kind"`
	Title    *string         `json:"title"`
	Chapter  *int            `json:"chapter"`
	Narrator *reference      `json:"narrator"`
}

func orNoChapter(chapter int) *int {
	if chapter == doc.NoChapter {
		return nil
	}
	return new(chapter)
}

func (c counter) section(s *doc.Section) section {
	return section{s.Number, c.span(s.Span), s.Kind, orNull(s.Title), orNoChapter(s.Chapter), c.reference(s.Narrator)}
}

func (c counter) sections(out *object, d *doc.Document) {
	if len(d.Chapters) > 0 {
		chapters := make([]chapter, len(d.Chapters))
		for i, each := range d.Chapters {
			chapters[i] = chapter{i, c.span(each.Span), each.Title}
		}
		out.add("chapters", chapters)
	}
	if len(d.Sections) > 0 {
		out.add("sections", each(d.Sections, c.section))
	}
	if d.Options.Cast != nil && *d.Options.Cast {
		out.add(castKey, casttable.Header+string(casttable.Encode(d, ',')))
	}
}
