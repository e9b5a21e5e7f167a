package webster

import (
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
)

// Competition is a way in which candidates compete to pass a test (section 6.3.2).
type Competition uint8

// The competitions.
const (
	// Anaphoricity tells shift whether any candidate is compatible.
	Anaphoricity Competition = iota
	// The rest tell a reduction whether its candidate is above or below the first that is
	// compatible. That one counts as above, as below, or as neither.
	StackAbove
	StackBelow
	StackFirst
	competitions
)

func (c Competition) String() string {
	return [competitions]string{"anaphoricity", "stack-above", "stack-below", "stack-first"}[c]
}

// The values of a competition in the stack.
const (
	above = iota
	below
	theFirst
)

// Place is the value of a competition in the stack for a candidate.
func (c Competition) Place(candidate, firstCompatible int) uint8 {
	if candidate == firstCompatible {
		return [competitions]uint8{StackAbove: above, StackBelow: below, StackFirst: theFirst}[c]
	}
	return uint8(is(candidate > firstCompatible))
}

// criterion is a test that candidates compete to pass. Its words follow "an entity".
type criterion struct {
	name, words string
	compatible  func(*feature.Pair) bool
}

// fewEdits is the edit distance up to which heads are compatible.
const fewEdits = 1

var possessiveMarkerTag = hash.String("POS")

// possessiveMatch holds where two mentions differ by a possessive marker.
func possessiveMatch(a, b *mention.Mention) bool {
	return sameRelaxed(a, b) &&
		(a.Landmarks[mention.LastWord].Tag == possessiveMarkerTag) !=
			(b.Landmarks[mention.LastWord].Tag == possessiveMarkerTag)
}

// criteria are the rows of Table 6.15.
func criteria() []criterion {
	inWords := func(t feature.Test) func(*feature.Pair) bool {
		return func(p *feature.Pair) bool { return p.Matches(t, 1) > 0 }
	}
	all := []criterion{
		{"indefinite", "comes before an indefinite mention", func(p *feature.Pair) bool {
			return p.Anaphor.IndefiniteNominal()
		}},
		{"shared-sense", "shares a sense of the head", func(p *feature.Pair) bool {
			return len(p.Anaphor.Senses) > 0 && p.Best(sharedSense) > 0
		}},
		{"acronym", "matches by an acronym", func(p *feature.Pair) bool {
			return p.BothDescribed && p.Any(feature.Acronyms)
		}},
		{"possessive-match", "matches but for a possessive marker", inWords(possessiveMatch)},
		{"relaxed-match", "has the same words, but for case and marks", relaxedMatch},
		{"exact-match", "has the same words", inWords(feature.SameString)},
		{"head-match", "has the same head", headMatch},
		{"span-overlap", "overlaps the mention", func(p *feature.Pair) bool { return anyInSentence(p, overlap) }},
		{"shared-words", "has a word in common", func(p *feature.Pair) bool {
			return sharedWords(p, p.Anaphor.All, p.Words) > 0
		}},
		{"head-substring-match", "has a part of the head in common", func(p *feature.Pair) bool {
			return p.BothDescribed && p.Any(headSubstring)
		}},
		{"substring-match", "has a run of words in common", inWords(substring)},
		{"same-length", "has a mention of the same length", func(p *feature.Pair) bool { return p.Any(sameLength) }},
		{"head-edit-distance", "has a head within one letter", func(p *feature.Pair) bool {
			return headEdits(p, fewEdits+1) <= fewEdits
		}},
	}
	for _, a := range attributes {
		all = append(all, criterion{a.name + "-agreement", "agrees in " + a.name, func(p *feature.Pair) bool {
			return a.agreement(p) == feature.Agree
		}})
	}
	return all
}

// secondaryCriteria are the pairs of attributes, both of which must agree.
func secondaryCriteria() (all []criterion) {
	for a, b := range eachAttributePair {
		all = append(all,
			criterion{a.name + "+" + b.name, "agrees in " + a.name + " and " + b.name, func(p *feature.Pair) bool {
				return a.agreement(p) == feature.Agree && b.agreement(p) == feature.Agree
			}})
	}
	return all
}

func (c Competition) features(criteria []criterion) (all []*Feature) {
	for _, t := range criteria {
		words := [competitions][]string{
			Anaphoricity: {"no entity " + t.words, "some entity " + t.words},
			StackAbove:   {"no nearer entity " + t.words, "a nearer entity " + t.words},
			StackBelow:   {"neither this entity nor a nearer one " + t.words, "this entity or a nearer one " + t.words},
			StackFirst: {
				"neither this entity nor a nearer one " + t.words, "a nearer entity " + t.words,
				"this is the nearest entity that " + t.words,
			},
		}[c]
		f := feature.New(c.String()+"."+t.name, feature.Competition, len(words)).Says(words...)
		f.Subclass = c.String()
		all = append(all, &Feature{Feature: f, Compatible: t.compatible, Competition: c})
	}
	return all
}

func competition() (all []*Feature) {
	for c := range competitions {
		all = append(all, c.features(slices.Concat(criteria(), secondaryCriteria()))...)
	}
	return all
}
