package mention

import (
	"cmp"
	"iter"

	"limeric/internal/base/arena"
	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
)

// sentence is an annotated sentence with what extraction asks of it often.
type sentence struct {
	annotate.Sentence
	fixParseErrors, lean bool
	// keys has each word's folded form, and yields the words under each word.
	keys   []uint64
	yields []doc.Range
	// firstChild and nextSibling link each word's dependents in order, to -1.
	firstChild, nextSibling []int
	// These make the lists that its mentions hold.
	keyLists arena.Arena[uint64]
	lineages arena.Arena[lexicon.Ancestor]
}

func (s *sentence) reset(a annotate.Sentence) {
	s.readTree(a)
	s.keys = kernel.Resize(s.keys, len(a.Tokens))
	for i := range a.Tokens {
		s.keys[i] = hash.String(a.Tokens[i].Folded)
	}
}

// readTree is reset without the keys, which finding phrases does not need.
func (s *sentence) readTree(a annotate.Sentence) {
	n := len(a.Words)
	s.Sentence, s.yields = a, kernel.Resize(s.yields, n)
	s.firstChild, s.nextSibling = kernel.Resize(s.firstChild, n), kernel.Resize(s.nextSibling, n)
	for i := range n {
		s.firstChild[i], s.yields[i] = -1, doc.Range{First: i, End: i + 1}
	}
	for i := n - 1; i >= 0; i-- {
		if head := a.Words[i].Head; head != doc.Root {
			s.nextSibling[i], s.firstChild[head] = s.firstChild[head], i
		}
	}
	for i := range n {
		if a.Words[i].Head == doc.Root {
			s.measure(i)
		}
	}
}

func (s *sentence) measure(word int) {
	y := &s.yields[word]
	for child := range s.children(word) {
		s.measure(child)
		y.First, y.End = min(y.First, s.yields[child].First), max(y.End, s.yields[child].End)
	}
}

// children yields a word's dependents from left to right.
func (s *sentence) children(word int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child := s.firstChild[word]; child >= 0 && yield(child); {
			child = s.nextSibling[child]
		}
	}
}

// child returns the first dependent with the relation, or -1.
func (s *sentence) child(word int, relation string) int {
	for c := range s.children(word) {
		if s.Words[c].Deprel == relation {
			return c
		}
	}
	return -1
}

func (s *sentence) punctuation(i int) bool { return s.Words[i].UPOS == "PUNCT" }
func (s *sentence) genitive(i int) bool    { return s.Words[i].XPOS == "POS" }
func (s *sentence) proper(i int) bool      { return annotate.Proper(&s.Words[i]) }

// nounlike reports whether a word is of a class that heads noun phrases.
func (s *sentence) nounlike(i int) bool {
	switch s.Words[i].UPOS {
	case "NOUN", "PROPN", "PRON", "NUM":
		return true
	}
	return s.proper(i)
}

// predicative reports whether a word heads a clause as well as its own phrase.
func (s *sentence) predicative(i int) bool {
	for c := range s.children(i) {
		switch s.Words[c].Deprel {
		case "cop", "nsubj", "csubj", "nsubj:outer":
			return true
		}
	}
	return false
}

// phrase is where a mention is, before it is described.
type phrase struct {
	doc.Range
	head      int
	conjuncts int
	// given is the caller's span, which need not end where words do.
	given doc.Span
	hint  *Hint
	term  Term
	// name is nil unless the phrase has one of a cast's.
	name *castName
	// proposal is nil unless a network found the phrase.
	proposal *annotate.Proposal
}

// compare gives the order of the queue.
func (p phrase) compare(q phrase) int { return cmp.Or(p.First-q.First, q.End-p.End) }
