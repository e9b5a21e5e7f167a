package feature

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
)

// Contest is a way in which candidates compete to pass a test (Webster 2016, section 6.3.2).
type Contest uint8

// The contests.
const (
	// Anaphoricity tells shift whether any candidate is compatible.
	Anaphoricity Contest = iota
	// The rest tell a reduction whether its candidate is above or below the first that is
	// compatible. That one counts as above, as below, or as neither.
	StackAbove
	StackBelow
	StackFirst
	contests
)

func (c Contest) String() string {
	return [contests]string{"anaphoricity", "stack-above", "stack-below", "stack-first"}[c]
}

// The values of a contest in the stack.
const (
	above = iota
	below
	theFirst
)

// Place is the value of a contest in the stack for a candidate.
func (c Contest) Place(candidate, firstCompatible int) uint8 {
	if candidate == firstCompatible {
		return [contests]uint8{StackAbove: above, StackBelow: below, StackFirst: theFirst}[c]
	}
	return uint8(is(candidate > firstCompatible))
}

// criterion is a test that candidates compete to pass. Its words follow "an entity".
type criterion struct {
	name, words string
	compatible  func(*Pair) bool
}

// fewEdits is the edit distance up to which heads are compatible.
const fewEdits = 1

var possessiveMarkerTag = hash.String("POS")

// possessiveMatch holds where two mentions differ by a possessive marker.
func possessiveMatch(a, b *mention.Mention) bool {
	return sameRelaxed(a, b) && (a.Landmarks[mention.LastWord].Tag == possessiveMarkerTag) != (b.Landmarks[mention.LastWord].Tag == possessiveMarkerTag)
}

// criteria are the rows of Table 6.15.
func criteria() []criterion {
	inWords := func(t test) func(*Pair) bool { return func(p *Pair) bool { return p.matches(t, 1) > 0 } }
	all := []criterion{
		{"indefinite", "comes before an indefinite mention", func(p *Pair) bool { return p.Anaphor.IndefiniteNominal() }},
		{"shared-sense", "shares a sense of the head", func(p *Pair) bool { return len(p.Anaphor.Senses) > 0 && p.best(sharedSense) > 0 }},
		{"acronym", "matches by an acronym", func(p *Pair) bool { return p.described && p.any(acronyms) }},
		{"possessive-match", "matches but for a possessive marker", inWords(possessiveMatch)},
		{"relaxed-match", "has the same words, but for case and marks", relaxedMatch},
		{"exact-match", "has the same words", inWords(sameString)},
		{"head-match", "has the same head", headMatch},
		{"span-overlap", "overlaps the mention", func(p *Pair) bool { return p.anyInSentence(overlap) }},
		{"shared-words", "has a word in common", func(p *Pair) bool { return p.sharedWords(p.Anaphor.All, p.Words) > 0 }},
		{"head-substring-match", "has a part of the head in common", func(p *Pair) bool { return p.described && p.any(headSubstring) }},
		{"substring-match", "has a run of words in common", inWords(substring)},
		{"same-length", "has a mention of the same length", func(p *Pair) bool { return p.any(sameLength) }},
		{"head-edit-distance", "has a head within one letter", func(p *Pair) bool { return p.headEdits(fewEdits+1) <= fewEdits }},
	}
	for _, a := range attributes {
		all = append(all, criterion{a.name + "-agreement", "agrees in " + a.name, func(p *Pair) bool { return a.agreement(p) == agree }})
	}
	return all
}

// secondaryCriteria are the pairs of attributes, both of which must agree.
func secondaryCriteria() (all []criterion) {
	for a, b := range eachAttributePair {
		all = append(all, criterion{a.name + "+" + b.name, "agrees in " + a.name + " and " + b.name, func(p *Pair) bool {
			return a.agreement(p) == agree && b.agreement(p) == agree
		}})
	}
	return all
}

func (c Contest) features(criteria []criterion) (all []*Feature) {
	for _, t := range criteria {
		words := [contests][]string{
			Anaphoricity: {"no entity " + t.words, "some entity " + t.words},
			StackAbove:   {"no nearer entity " + t.words, "a nearer entity " + t.words},
			StackBelow:   {"neither this entity nor a nearer one " + t.words, "this entity or a nearer one " + t.words},
			StackFirst:   {"neither this entity nor a nearer one " + t.words, "a nearer entity " + t.words, "this is the nearest entity that " + t.words},
		}[c]
		f := &Feature{
			Name: c.String() + "." + t.name, Class: Competition, Subclass: c.String(), Values: len(words),
			Compatible: t.compatible, Contest: c, LinearOnly: true,
		}
		all = append(all, f.says(words...))
	}
	return all
}

func competition() (all []*Feature) {
	for c := range contests {
		all = append(all, c.features(slices.Concat(criteria(), secondaryCriteria()))...)
	}
	return all
}
