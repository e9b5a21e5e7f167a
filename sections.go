package limeric

import (
	"sort"

	"limeric/internal/doc"
)

// Chapter is a part of a book, from its heading on.
type Chapter struct {
	Span
	// Title is the heading, on one line.
	Title string
}

// NoChapter stands for the index of the chapter where text is in none, as a title page is.
const NoChapter = -1

// ChapterOf returns the index of the chapter in which a mention or a quotation starts, or [NoChapter].
func (d *Document) ChapterOf(s Span) int {
	i := sort.Search(len(d.Chapters), func(i int) bool { return d.Chapters[i].EndByte > s.StartByte })
	if i == len(d.Chapters) || d.Chapters[i].StartByte > s.StartByte {
		return NoChapter
	}
	return i
}

// Section is a part of a book that has one narrator.
type Section struct {
	Span
	// Number counts from 1.
	Number int
	// Kind is "chapter" for one that opens a chapter, "letter", "quoted letter", "diary", "part", "text", or
	// "boilerplate" for a publisher's, which is not resolved.
	Kind  string
	Title string
	// Chapter is the index of the chapter that it is in, or [NoChapter].
	Chapter int
	// Narrator is nil where the narration has no "I".
	Narrator *Reference
}

func newChapter(c *doc.Chapter) Chapter { return Chapter{newSpan(c.Span), c.Title} }

func newSection(s *doc.Section) Section {
	return Section{newSpan(s.Span), s.Number, string(s.Kind), s.Title, s.Chapter, newReference(s.Narrator)}
}
