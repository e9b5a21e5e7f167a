// Package headword finds the head word of an annotated span, for scoring and for
// error analysis, from whatever syntax the documents bring.
package headword

import (
	"slices"
	"sort"

	"limeric/internal/doc"
	"limeric/internal/format/words"
	"limeric/internal/text/segment"
)

// Source is what heads are found from.
type Source string

// The sources, the best first.
const (
	Dependencies Source = "dependency trees"
	Phrases      Source = "phrase-structure trees"
	// WordOrder is a guess, for documents without trees.
	WordOrder Source = "word order"
)

// Finder numbers the words of one text from zero, and finds heads among them.
type Finder struct {
	words.Index
	Source    Source
	Sentences []*doc.Sentence
	// firsts holds the number of each sentence's first word.
	firsts []int
}

// New takes the words of the first document that has trees, or else of the first
// that has words, or else splits the text. The documents have the same text.
func New(documents ...*doc.Document) *Finder {
	f := new(Finder)
	f.Sentences, f.Source = bestSentences(documents)
	f.Index = words.NewIndex(f.Sentences)
	n := 0
	for _, s := range f.Sentences {
		f.firsts = append(f.firsts, n)
		n += len(s.Words)
	}
	return f
}

func bestSentences(documents []*doc.Document) ([]*doc.Sentence, Source) {
	for _, d := range documents {
		switch {
		case slices.ContainsFunc(d.Sentences, hasDependencies):
			return d.Sentences, Dependencies
		case slices.ContainsFunc(d.Sentences, hasPhrases):
			return d.Sentences, Phrases
		}
	}
	for _, d := range documents {
		if len(d.Sentences) > 0 {
			return d.Sentences, WordOrder
		}
	}
	return slices.Collect(segment.Sentences(documents[0].Text, nil)), WordOrder
}

// hasDependencies is false where every word is a root, as in an unparsed file.
func hasDependencies(s *doc.Sentence) bool {
	return s.Parsed() && slices.ContainsFunc(s.Words, func(w doc.Word) bool { return w.Head != doc.Root })
}

func hasPhrases(s *doc.Sentence) bool { return s.Tree != nil && len(s.Tree.Children) > 0 }

// Word returns word number n.
func (f *Finder) Word(n int) *doc.Word {
	s, first := f.sentenceOf(n)
	return &s.Words[n-first]
}

// sentenceOf returns the sentence of word n, and the number of its first word.
func (f *Finder) sentenceOf(n int) (*doc.Sentence, int) {
	i := sort.SearchInts(f.firsts, n+1) - 1
	return f.Sentences[i], f.firsts[i]
}

// Highest returns the head that CorefUD would give a mention made of the given
// runs of words: the word nearest the root. Where there are only phrase-structure
// trees it is Collins's head. It is not ok where there is no tree, unless there
// is only one word.
func (f *Finder) Highest(runs ...doc.Range) (head int, ok bool) {
	s, first := f.sentenceOf(runs[0].First)
	local := make([]doc.Range, len(runs))
	for i, r := range runs {
		local[i] = within(s, first, r)
	}
	switch {
	case len(runs) == 1 && runs[0].Len() == 1:
		return runs[0].First, true
	case hasDependencies(s):
		return first + s.HeadOf(local...), true
	case s.Tree != nil && f.Source != WordOrder:
		return first + collinsRules.head(s, enclosing(s.Tree, local[0]), local[0]), true
	}
	return first + guess(s, local[0]), f.Source != WordOrder
}

// Berkeley returns the head that the Berkeley coreference analyser would give
// the words r: the last noun of a name or a coordination, and the last word of
// what is no phrase. Without a phrase-structure tree it comes as near as it can.
func (f *Finder) Berkeley(r doc.Range) int {
	s, first := f.sentenceOf(r.First)
	r = within(s, first, r)
	switch {
	case hasPhrases(s):
		if p := enclosing(s.Tree, r); p.Range == r {
			return first + berkeleyRules.head(s, p, r)
		}
	case hasDependencies(s):
		if head := s.HeadOf(r); isPhrase(s, r, head) && s.Words[r.End-1].XPOS != "POS" {
			return first + lastOfCompound(s, r, head)
		}
	default:
		return first + guess(s, r)
	}
	return first + r.End - 1
}

// within renumbers r from the sentence's first word, and cuts it at the last.
func within(s *doc.Sentence, first int, r doc.Range) doc.Range {
	return doc.Range{First: r.First - first, End: min(r.End-first, len(s.Words))}
}
