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

// titles counts what stands above the body of a text, so that a title moves nothing in the body.
type titles struct {
	mentions, sentences int
	ended               bool
}

// pass takes the next passage, which has that many mentions. An empty one changes nothing.
func (t *titles) pass(passage []*doc.Sentence, mentions int) {
	if t.ended || len(passage) == 0 {
		return
	}
	if len(passage) > 1 || t.sentences == mostTitles || !isTitle(passage[0]) {
		t.ended = true
		return
	}
	t.mentions += mentions
	t.sentences++
}

// isTitle holds for a short sentence that has no stop, and that nobody says.
func isTitle(s *doc.Sentence) bool {
	last, _ := utf8.DecodeLastRuneInString(s.Words[len(s.Words)-1].Form)
	return len(s.Words) <= longestTitle && s.Speaker == "" && (last == ')' || unicode.In(last, unicode.Letter, unicode.Mark, unicode.Digit))
}
