package jsonl

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/position"
)

// takeChapters moves to d the chapters that its object has in our form, so that those of an e-book outlast a
// conversion. They may count any unit in which each starts a line. Any others stay among the fields.
func (o *origin) takeChapters(d *doc.Document, unit position.Unit) {
	i := slices.IndexFunc(o.fields, func(f field) bool {
		return f.ownKey() == "chapters" && listsSpansWith(f.value, optionalKeys["chapters"]...)
	})
	var list []chapter
	if i < 0 || json.Unmarshal(o.fields[i].value, &list) != nil {
		return
	}
	for _, unit := range append([]position.Unit{cmp.Or(d.Options.Offsets, unit)}, position.Units[:]...) {
		if d.Chapters = placeChapters(list, d.Text, unit); d.Chapters != nil {
			o.fields = slices.Delete(o.fields, i, i+1)
			return
		}
	}
}

// placeChapters is nil unless they are in order, and each starts a line or a heading of Markdown.
func placeChapters(list []chapter, text string, unit position.Unit) (chapters []doc.Chapter) {
	offsets, end := position.NewOffsets(text, unit), 0
	for _, c := range list {
		span, err := offsets.Span(c.Start, c.End)
		before := strings.TrimRight(text[:span.Start], " \t\u00a0#")
		if err != nil || span.Start < end || before != "" && !strings.ContainsAny(before[len(before)-1:], "\n\r\f") {
			return nil
		}
		chapters, end = append(chapters, doc.Chapter{Span: span, Title: c.Title}), span.End
	}
	return chapters
}
