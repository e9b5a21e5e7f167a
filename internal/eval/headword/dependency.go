package headword

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// isPhrase reports whether the words r hang together under head, and have all of
// its premodifiers.
func isPhrase(s *doc.Sentence, r doc.Range, head int) bool {
	for i, w := range s.Words[:r.End] {
		switch {
		case i < r.First && w.Head == head && hasRelation(w, "det", "amod", "nummod", "compound", "nmod"):
			return false
		case i >= r.First && i != head && !r.Has(w.Head) && !hasRelation(w, "punct"):
			return false
		}
	}
	return true
}

// lastOfCompound moves from the first word of a name, a coordination or an
// apposition within r to its last.
func lastOfCompound(s *doc.Sentence, r doc.Range, head int) int {
	for i := r.End - 1; i > head; i-- {
		if w := s.Words[i]; w.Head == head && hasRelation(w, "flat", "conj", "appos") {
			return lastOfCompound(s, r, i)
		}
	}
	return head
}

// hasRelation ignores subtypes, such as that of "nmod:poss".
func hasRelation(w doc.Word, relations ...string) bool {
	relation, _, _ := strings.Cut(w.Deprel, ":")
	return slices.Contains(relations, relation)
}
