package doc

import "sort"

// Chapter is a part of a book, from its heading on.
type Chapter struct {
	Span
	// Title is the heading on one line, such as "CHAPTER II. The Pool of Tears".
	Title string
}

// NoChapter is the index of the chapter for text that is in none, such as a title page.
const NoChapter = -1

// ChapterAt returns the index of the chapter that holds a byte of the text, or NoChapter.
func (d *Document) ChapterAt(offset int) int {
	i := sort.Search(len(d.Chapters), func(i int) bool { return d.Chapters[i].End > offset })
	if i == len(d.Chapters) || d.Chapters[i].Start > offset {
		return NoChapter
	}
	return i
}

// SectionKind is what a section is.
type SectionKind string

// The kinds of section.
const (
	// SectionChapter opens a chapter, and runs to its first letter or diary.
	SectionChapter SectionKind = "chapter"
	SectionLetter  SectionKind = "letter"
	// SectionQuotedLetter is a letter that is printed in quotation marks.
	SectionQuotedLetter SectionKind = "quoted letter"
	SectionDiary        SectionKind = "diary"
	// SectionPart is the heading of a part or a volume, which is in no chapter.
	SectionPart SectionKind = "part"
	// SectionText is any other, such as a title page, or what follows a letter.
	SectionText SectionKind = "text"
	// SectionBoilerplate is a publisher's, and is not resolved.
	SectionBoilerplate SectionKind = "boilerplate"
)

// SectionKinds lists them all.
var SectionKinds = [...]SectionKind{
	SectionChapter, SectionLetter, SectionQuotedLetter, SectionDiary, SectionPart, SectionText, SectionBoilerplate,
}

// Section is a part of a book that has one narrator.
type Section struct {
	Span
	// Number counts from 1, as a Cast's sections do.
	Number int
	Kind   SectionKind
	Title  string
	// Chapter is the index of the chapter that it is in, or NoChapter.
	Chapter int
	// Narrator is nil where the narration has no "I".
	Narrator *Reference
}

// Cast is all that a first pass learns of a whole text. A caller may correct it, and give it back.
type Cast struct {
	Characters []Character
	// Sections are in order, and each runs to the next.
	Sections []CastSection
}

// Character is someone in a Cast. Several with one Name are one character.
type Character struct {
	Name string
	// Aliases are what the text calls them. Others may have the same.
	Aliases []string
	// Gender is as an Entity's.
	Gender string
	// Sections, unless it is nil, has the numbers of the only sections in which the Aliases hold.
	Sections []int
}

// UnnamedNarrator stands for a narrator who is no Character. It may have a number after it.
const UnnamedNarrator = "narrator"

// CastSection is where a section starts, and who narrates it.
type CastSection struct {
	Kind  SectionKind
	Title string
	// Line counts the lines of the prose from 1. Opening, unless it is empty, is the first words there.
	Line    int
	Opening string
	// Narrator is a character's Name, or "narrator 2" for one who has none. It is empty for the text's main one.
	Narrator string
}
