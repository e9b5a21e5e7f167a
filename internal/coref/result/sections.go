package result

import (
	"limeric/internal/coref/forest"
	"limeric/internal/doc"
)

// openSection is the section that the passages are in.
type openSection struct {
	doc.Section
	narrator party
}

// StartSection returns the record of the section before, if there was one.
func (r *Recorder) StartSection(s doc.Section) []doc.Record {
	records := r.endSection()
	s.Span = r.Place(s.Span)
	r.section = openSection{Section: s}
	return records
}

// ExtendSection adds a passage to the section.
func (r *Recorder) ExtendSection(passage doc.Span) { r.section.End = r.Place(passage).End }

// Narrates records that the mention which e has just gained is the section's "I".
func (r *Recorder) Narrates(e *forest.Entity) {
	if account := accountOf(e); r.section.narrator.entity == nil {
		r.section.narrator = party{entity: account, span: account.latest}
	}
}

func (r *Recorder) endSection() []doc.Record {
	if r.section.Number == 0 {
		return nil
	}
	s := r.section.Section
	s.Narrator = r.section.narrator.reference()
	return []doc.Record{{Section: &s}}
}

// fillChapters gives a document that has no chapters those of its sections.
func fillChapters(d *doc.Document) {
	if d.Chapters != nil {
		for i := range d.Sections {
			d.Sections[i].Chapter = d.ChapterAt(d.Sections[i].Start)
		}
		return
	}
	for _, s := range d.Sections {
		switch {
		case s.Kind == doc.SectionChapter:
			d.Chapters = append(d.Chapters, doc.Chapter{Span: s.Span, Title: s.Title})
		case s.Chapter != doc.NoChapter:
			d.Chapters[s.Chapter].End = s.End
		}
	}
}
