package mention

import (
	"slices"

	"limeric/internal/doc"
)

// Give makes spans the document's mentions, in place of those that would be found.
// A span that holds no word is passed over.
func (x *Extractor) Give(spans []doc.Span) {
	x.given, x.useGiven = slices.Compact(slices.SortedFunc(slices.Values(spans), doc.Span.Compare)), true
}

// takeGiven appends the given mentions that start in the sentence.
func (x *Extractor) takeGiven(phrases []phrase) []phrase {
	s := &x.sentence
	for ; len(x.given) > 0 && x.given[0].Start < s.Span(s.All()).End; x.given = x.given[1:] {
		if p, ok := s.phraseAt(x.given[0]); ok {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// phraseAt describes a span that runs past the sentence's end by the part within it.
func (s *sentence) phraseAt(span doc.Span) (phrase, bool) {
	r := s.Touching(span)
	if r.Len() == 0 || span.Len() == 0 {
		return phrase{}, false
	}
	p := phrase{Range: r, head: s.HeadOf(r), given: span}
	p.conjuncts = s.conjuncts(p)
	return p, true
}

func (s *sentence) conjuncts(p phrase) (n int) {
	for child := range s.children(p.head) {
		if p.Has(child) && s.Words[child].Deprel == "conj" {
			n = max(n, 1) + 1
		}
	}
	return n
}
