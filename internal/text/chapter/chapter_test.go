package chapter

import (
	"fmt"
	"strings"
	"testing"

	"limeric/internal/doc"
)

var prose = strings.Repeat("The rain went on all that week, and\nnobody came up from the village.\n\n", 130)

// book puts prose below each heading.
func book(headings ...string) string {
	return strings.Join(headings, "\n\n"+prose+"\n\n") + "\n\n" + prose
}

func outline(text string, given []doc.Chapter) string {
	var titles []string
	for _, h := range Find(text, given) {
		if h.Kind == doc.SectionChapter {
			titles = append(titles, h.Title)
		} else {
			titles = append(titles, fmt.Sprintf("<%s>", h.Kind))
		}
	}
	return strings.Join(titles, "|")
}

func TestHeadings(t *testing.T) {
	for want, text := range map[string]string{
		"CHAPTER I THE MILL|CHAPTER II The Weir": book("CHAPTER I\n\nTHE MILL", "CHAPTER II\n\nThe Weir"),
		"Chapter Twenty|Chapter Twenty-One|Chapter the Last": book(
			"_Chapter Twenty_", "Chapter Twenty-One", "Chapter the Last"),
		"I|II|III":                            book("I", "II", "III"),
		"1. The Mill|2. The Weir|3. The Ford": book("1. The Mill", "2. The Weir", "3. The Ford"),
		"<part>|I|II|<part>|I|II":             book("BOOK ONE\n\nI", "II", "BOOK TWO\n\nI", "II"),
		"Chapter 1|Chapter 2":                 book("Chapter 1\n\nI", "II", "Chapter 2\n\nI", "II"),
		"Letter 1|Letter 2|Chapter 1|Chapter 2 Conclusion|Epilogue": book(
			"Letter 1", "Letter 2", "Chapter 1", "Chapter 2\n\nConclusion", "Epilogue"),
		"THE MILL|THE WEIR|THE FORD|THE SEA": book("THE MILL", "THE WEIR", "THE FORD", "THE SEA"),
		"Chapter 3|Chapter 4":                "\ufeffChapter 3\n\nAna came.\n\nChapter 4\n\nAna left.\n",
		"Chapter I|Chapter II":               "Chapter I\nAna came.\nChapter II\nAna left.\n",
		"": book("Chapter and verse were quoted.", "I\nsaid so.",
			"1. Boil it.\n\n2. Drain it."),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			if got := outline(strings.ReplaceAll(text, "\n", ending), nil); got != want {
				t.Errorf("with %q: got %q, want %q", ending, got, want)
			}
		}
	}
}

func TestATableOfContentsHasNoChapters(t *testing.T) {
	numbered, named := book("CHAPTER I", "CHAPTER II", "CHAPTER III"), book("The Mill", "The Weir", "The Ford")
	const three, listed = "<boilerplate>|CHAPTER I|CHAPTER II|CHAPTER III", "<boilerplate>|The Mill|The Weir|The Ford"
	for text, want := range map[string]string{
		"CONTENTS\n\nCHAPTER I. The Mill\nCHAPTER II. The Weir\nCHAPTER III. The Ford\n\n\n\n" + numbered: three,
		"Contents\n\n I. The Mill  1\n\n II. The Weir  9\n\n III. The Ford  20\n\n" + numbered:            three,
		"Contents\n\nThe Mill ... 1\nThe Weir ... 9\nThe Ford ... 20\n\n\n" + named:                       listed,
		"CHAPTER I\nCHAPTER II\nCHAPTER III\n\n" + numbered:                                               three,
	} {
		if got := strings.Replace(outline(text, nil), "<text>|", "", 1); got != want {
			t.Errorf("%.50q: got %q", text, got)
		}
	}
}

func TestBoilerplate(t *testing.T) {
	const (
		header = "The Project Gutenberg eBook of The Mill\n\nIt is for anyone.\n\n" +
			"*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\nProduced by Ana Roth\n\n"
		story  = "The mill stood idle.\n\n"
		footer = "*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\nChapter 1 of the licence.\n\n"
	)
	for text, want := range map[string]string{
		header + story + footer:                                story,
		header + story + footer + header + story + footer:      story + story,
		"The Project Gutenberg EBook of The Mill\n\n" + story:  story,
		"Project Gutenberg was founded in 1971.\n\n" + story:   "Project Gutenberg was founded in 1971.\n\n" + story,
		"All rights reserved.\n\n" + book("I", "II", "III"):    book("I", "II", "III"),
		"All rights reserved.\n\n" + strings.Repeat(story, 10): "All rights reserved.\n\n" + strings.Repeat(story, 10),
	} {
		kept, start, omitted := "", 0, false
		for _, h := range append(Find(text, nil), Heading{Start: len(text)}) {
			if !omitted {
				kept += text[start:h.Start]
			}
			start, omitted = h.Start, h.Kind == doc.SectionBoilerplate
		}
		if kept != want {
			t.Errorf("%.60q: kept %.200q", text, kept)
		}
	}
}

func TestGivenChaptersStand(t *testing.T) {
	given := []doc.Chapter{{Span: doc.Span{End: 9}, Title: "Own"}}
	if got := outline(book("CHAPTER I", "CHAPTER II"), given); got != "Own" {
		t.Errorf("got %q", got)
	}
}
