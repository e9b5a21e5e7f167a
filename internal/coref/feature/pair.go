package feature

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/papers/webster/verbs"
)

// Pair is an anaphor with one of its candidates. The candidates of a mention pass
// through the same Pair from the top of the forest down.
type Pair struct {
	Anaphor *mention.Mention
	forest.Candidate
	// Lifespan is needed by the lifespan feature alone.
	Lifespan *Lifespan
	// Verbs is needed by the features that have a Resource.
	Verbs *verbs.Library

	last *mention.Mention
	// sharesWord is false only where the two have no word in common, and
	// described where either is all pronouns.
	sharesWord, described bool
	// agrees and headMatches are this candidate's; the counts are of those above it.
	agrees, headMatches        bool
	agreeing, headMatchesAbove int
}

// Start begins the comparisons of m, with the pair that stands for shift.
func (p *Pair) Start(m *mention.Mention) { *p = Pair{Anaphor: m, Lifespan: p.Lifespan, Verbs: p.Verbs} }

// Next moves on to a candidate.
func (p *Pair) Next(c forest.Candidate) {
	p.agreeing, p.headMatchesAbove = p.agreeing+is(p.agrees), p.headMatchesAbove+is(p.headMatches)
	p.Candidate, p.last = c, c.Last()
	p.sharesWord = p.Anaphor.Signature&c.Signature != 0
	p.described = p.Anaphor.Kind != mention.Pronoun && c.Described != nil
	p.agrees, p.headMatches = compatible(p.Anaphor, c.Entity), p.described && p.any(sameLemma)
}

// test compares the anaphor with one earlier mention.
type test func(anaphor, earlier *mention.Mention) bool

// any, count and best are the transforms of Webster (2016), section 4.3.1, which
// lift a comparison of two mentions to a mention and an entity.
func (p *Pair) any(t test) bool {
	for _, earlier := range p.Mentions {
		if t(p.Anaphor, earlier) {
			return true
		}
	}
	return false
}

func (p *Pair) count(t test, limit int) (n int) {
	for _, earlier := range p.Mentions {
		if n += is(t(p.Anaphor, earlier)); n == limit {
			break
		}
	}
	return n
}

// best returns the highest value of f, which is never negative.
func (p *Pair) best(f func(anaphor, earlier *mention.Mention) int) (value int) {
	for _, earlier := range p.Mentions {
		value = max(value, f(p.Anaphor, earlier))
	}
	return value
}

// anyInSentence is any for a test that only holds within a sentence.
func (p *Pair) anyInSentence(t test) bool {
	return p.last.Paragraph == p.Anaphor.Paragraph &&
		p.any(func(a, b *mention.Mention) bool { return a.Sentence == b.Sentence && t(a, b) })
}

// shared counts the keys of a that are in b.
func shared(a, b []uint64) (n int) {
	for _, key := range a {
		n += is(slices.Contains(b, key))
	}
	return n
}

func distance(a, b int) int { return max(a-b, b-a) }

// The values of a comparison of two sets.
const (
	unknown = iota
	agree
	disagree
	agreements
)

func compare[T ~uint8 | ~uint16 | ~uint32](a, b T) int {
	switch {
	case a == 0 || b == 0:
		return unknown
	case a&b != 0:
		return agree
	}
	return disagree
}
