package doc

import (
	"math"
	"slices"
	"sort"
)

// Locate returns the words that span touches. It fails where there are none, or
// where they are not in one sentence.
func (d *Document) Locate(span Span) (sentence int, words Range, ok bool) {
	sentence = sort.Search(len(d.Sentences), func(i int) bool {
		s := d.Sentences[i]
		return s.Words[len(s.Words)-1].End > span.Start
	})
	if sentence == len(d.Sentences) || sentence+1 < len(d.Sentences) && d.Sentences[sentence+1].Words[0].Start < span.End {
		return 0, Range{}, false
	}
	words = d.Sentences[sentence].Touching(span)
	return sentence, words, words.Len() > 0
}

// Touching returns the words of s that overlap span.
func (s *Sentence) Touching(span Span) Range {
	first := sort.Search(len(s.Words), func(i int) bool { return s.Words[i].End > span.Start })
	end := first
	for end < len(s.Words) && s.Words[end].Start < span.End {
		end++
	}
	return Range{first, end}
}

// HeadOf returns the word of the runs that is highest in the dependency tree: the
// first of equals, and punctuation only where there is nothing else.
func (s *Sentence) HeadOf(runs ...Range) int {
	best, least := runs[0].First, math.MaxInt
	for _, r := range runs {
		for i := r.First; i < r.End; i++ {
			depth := 0
			for w := i; w != Root && depth < len(s.Words); w = s.Words[w].Head {
				depth++
			}
			if s.Words[i].Deprel == "punct" {
				depth += len(s.Words)
			}
			if depth < least {
				best, least = i, depth
			}
		}
	}
	return best
}

// Clone returns a copy of s whose words can be changed.
func (s *Sentence) Clone() *Sentence {
	clone := *s
	clone.Words = slices.Clone(s.Words)
	return &clone
}

// Bare returns a copy of s with only its words, its paragraph and its speaker.
func (s *Sentence) Bare() *Sentence {
	bare := &Sentence{
		Words: make([]Word, len(s.Words)), NewParagraph: s.NewParagraph, NextLine: s.NextLine, Speaker: s.Speaker,
		Label: s.Label,
	}
	if s.Mail != nil {
		bare.Mail, bare.Addressee = s.Mail, s.Addressee
	}
	for i, w := range s.Words {
		bare.Words[i] = Word{Span: w.Span, Form: w.Form}
	}
	return bare
}
