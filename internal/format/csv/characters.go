package csv

import (
	"errors"
	"slices"
	"strconv"

	"limeric/internal/doc"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// The headers of the table of quotations, and of that of profiles.
const (
	QuotationsHeader = source.BOM +
		"document,start,end,text,speaker,speaker_name,addressee,addressee_name,confidence,chapter,chapter_title\n"
	ProfilesHeader = source.BOM + "document,entity,name,type,gender,role,word,count\n"
)

// EncodeQuotations returns a row for each quotation of d. Offsets count the unit.
func EncodeQuotations(d *doc.Document, unit position.Unit, separator rune) []byte {
	party := func(r *doc.Reference) []string {
		switch {
		case r == nil:
			return []string{"", ""}
		case r.Entity == doc.Unreported:
			return []string{"", r.Name}
		}
		return []string{strconv.Itoa(r.Entity), r.Name}
	}
	t, offsets := newOutput(separator), position.NewOffsets(d.Text, unit)
	for _, q := range d.Quotations {
		var title string
		if i := d.ChapterAt(q.Start); i != doc.NoChapter {
			title = d.Chapters[i].Title
		}
		t.add(slices.Concat(
			[]string{d.ID, strconv.Itoa(offsets.FromByte(q.Start)), strconv.Itoa(offsets.FromByte(q.End)), d.Slice(q.Span)},
			party(q.Speaker), party(q.Addressee), []string{probability(q.Confidence), chapterAt(d, q.Start), title},
		)...)
	}
	return t.bytes()
}

// EncodeProfiles returns a row for each word of each entity's profile.
func EncodeProfiles(d *doc.Document, separator rune) ([]byte, error) {
	if len(d.Entities) > 0 && !slices.ContainsFunc(d.Entities, func(e doc.Entity) bool { return e.Profile != nil }) {
		return nil, errors.New("its entities have no profiles: resolve the text with --profiles")
	}
	t := newOutput(separator)
	for i, e := range d.Entities {
		for _, w := range e.Profile {
			t.add(d.ID, strconv.Itoa(i), e.Name, e.Type, e.Gender, string(w.Role), w.Word, strconv.Itoa(w.Count))
		}
	}
	return t.bytes(), nil
}
