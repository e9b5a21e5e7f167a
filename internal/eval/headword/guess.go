package headword

import (
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// guess returns the last word before anything that looks like a postmodifier.
func guess(s *doc.Sentence, r doc.Range) int {
	head := r.First
	for i := r.First + 1; i < r.End; i++ {
		word := english.Fold(s.Words[i].Form)
		if english.OpensPostmodifier(word) {
			break
		}
		if !Trails(word) {
			head = i
		}
	}
	return head
}

// Trails reports whether a word is punctuation or a possessive ending, which a
// mention may end with but which is never its head.
func Trails(word string) bool {
	return english.Fold(word) == "'s" ||
		!strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
