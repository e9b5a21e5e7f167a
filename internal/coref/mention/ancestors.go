package mention

import (
	"slices"

	"limeric/internal/doc"
)

// Ancestors is the words above a mention's head, from its governor up, and then -1.
type Ancestors [6]int16

func (s *sentence) ancestors(word int) (a Ancestors) {
	for i := range a {
		if word != doc.Root {
			word = s.Words[word].Head
		}
		a[i] = int16(word)
	}
	return a
}

// Steps returns how far a and b, which are in one sentence, are below the lowest word
// that is over both or is one of them. It is not ok where that is too far up.
func Steps(a, b *Mention) (up, down int, ok bool) {
	for word := int16(a.Head); word != doc.Root; word, up = a.Ancestors[up], up+1 {
		if word == int16(b.Head) {
			return up, 0, true
		}
		if i := slices.Index(b.Ancestors[:], word); i >= 0 {
			return up, i + 1, true
		}
		if up == len(a.Ancestors) {
			break
		}
	}
	return 0, 0, false
}
