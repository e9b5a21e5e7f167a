package mention

import (
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
)

const (
	mostTitles   = 8
	longestTitle = 24 // words
)

// Titles finds the lines above the body of a text, so that a title moves nothing in the body.
// The zero value is at the start of a text.
type Titles struct {
	count int
	ended bool
}

// Next reports whether the next passage is a title. An empty one is not, and changes nothing.
func (t *Titles) Next(passage []*doc.Sentence) bool {
	if t.ended || len(passage) == 0 {
		return false
	}
	if t.ended = len(passage) > 1 || t.count == mostTitles || !isTitle(passage[0]); !t.ended {
		t.count++
	}
	return !t.ended
}

// isTitle holds for a short sentence that has no stop, and that nobody says.
func isTitle(s *doc.Sentence) bool {
	last, _ := utf8.DecodeLastRuneInString(s.Words[len(s.Words)-1].Form)
	return len(s.Words) <= longestTitle && s.Speaker == "" &&
		(last == ')' || unicode.In(last, unicode.Letter, unicode.Mark, unicode.Digit))
}
