package feature

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// Pair is an anaphor with one of its candidates. The candidates of a mention pass
// through the same Pair from the top of the forest down.
type Pair struct {
	Anaphor *mention.Mention
	forest.Candidate
	// Closest is the candidate's last mention.
	Closest *mention.Mention
	// SharesWord is false only where the two have no word in common, and
	// BothDescribed where either is all pronouns.
	SharesWord, BothDescribed bool

	// matched is the candidate's latest mention with the anaphor's head, or nil.
	matched *mention.Mention
	// agrees is this candidate's; the counts are of those above it.
	agrees                     bool
	agreeing, headMatchesAbove int
}

// Start begins the comparisons of m, with the pair that stands for shift.
func (p *Pair) Start(m *mention.Mention) { *p = Pair{Anaphor: m} }

// Next moves on to a candidate.
func (p *Pair) Next(c forest.Candidate) {
	p.agreeing, p.headMatchesAbove = p.agreeing+is(p.agrees), p.headMatchesAbove+is(p.matched != nil)
	p.Candidate, p.Closest = c, c.Last()
	p.SharesWord = p.Anaphor.Signature&c.Signature != 0
	p.BothDescribed = p.Anaphor.Kind != mention.Pronoun && c.Described != nil
	p.agrees, p.matched = compatible(p.Anaphor, c.Entity), latestMatch(p.Anaphor, c.Entity)
}

func latestMatch(m *mention.Mention, e *forest.Entity) *mention.Mention {
	for i := len(e.Mentions) - 1; m.Kind != mention.Pronoun && e.Described != nil && i >= 0; i-- {
		if sameLemma(m, e.Mentions[i]) {
			return e.Mentions[i]
		}
	}
	return nil
}

// The features of rank count so many candidates above one that agree, and that have the anaphor's head.
const lastAgreementRank, lastMatchRank = 4, 2

// CountRival adds e to the rivals that the features of rank would have counted for m.
func CountRival(r *forest.Rivals, m *mention.Mention, e *forest.Entity) {
	if r.Agreeing < lastAgreementRank && compatible(m, e) {
		r.Agreeing++
	}
	if r.Matching < lastMatchRank && latestMatch(m, e) != nil {
		r.Matching++
	}
}

// Test compares the anaphor with one earlier mention.
type Test func(anaphor, earlier *mention.Mention) bool

// Any reports whether t holds for one of the entity's mentions. With Matches and Best, it is how
// Webster (2016), section 4.3.1, lifts a comparison of two mentions to a mention and an entity.
func (p *Pair) Any(t Test) bool {
	for _, earlier := range p.Mentions {
		if t(p.Anaphor, earlier) {
			return true
		}
	}
	return false
}

// Matches counts, up to limit, the mentions that pass a test of whole words, which cannot hold
// where the two share none.
func (p *Pair) Matches(t Test, limit int) (n int) {
	if !p.SharesWord {
		return 0
	}
	for _, earlier := range p.Mentions {
		if n += is(t(p.Anaphor, earlier)); n == limit {
			break
		}
	}
	return n
}

// Best returns the highest value of f, which is never negative.
func (p *Pair) Best(f func(anaphor, earlier *mention.Mention) int) (value int) {
	for _, earlier := range p.Mentions {
		value = max(value, f(p.Anaphor, earlier))
	}
	return value
}

// Shared counts the keys of a that are in b.
func Shared(a, b []uint64) (n int) {
	for _, key := range a {
		n += is(slices.Contains(b, key))
	}
	return n
}

// uses reports whether a word is among the entity's Words.
func (p *Pair) uses(key uint64) bool {
	return p.Signature&mention.SignatureBit(key) != 0 && slices.Contains(p.Words, key)
}

// used counts the words that are.
func (p *Pair) used(keys []uint64) (n int) {
	for _, key := range keys {
		n += is(p.uses(key))
	}
	return n
}

func distance(a, b int) int { return max(a-b, b-a) }

// The values of a comparison of two sets.
const (
	Unknown = iota
	Agree
	Disagree
	Agreements
)

// Agreement compares two sets of bits, of which the empty one is unknown.
func Agreement[T ~uint8 | ~uint16 | ~uint32](a, b T) int {
	return is(a != 0) * is(b != 0) * (Agree + is(a&b == 0))
}
