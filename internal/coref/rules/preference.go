package rules

import (
	"cmp"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// prefer drops the unlikely candidates, but only where a likely one is as recent.
// So a guess breaks a tie, and never leaves a pronoun without an antecedent.
func prefer(candidates []forest.Candidate, likely, unlikely func(forest.Candidate) bool) []forest.Candidate {
	i := slices.IndexFunc(candidates, likely)
	if i < 0 {
		return candidates
	}
	sentence := candidates[i].Last().Sentence
	return slices.DeleteFunc(candidates, func(c forest.Candidate) bool {
		return unlikely(c) && c.Last().Sentence <= sentence
	})
}

// breakTieByName prefers someone of the pronoun's gender to someone whose first
// name suggests the other.
func breakTieByName(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate {
	return prefer(candidates, func(c forest.Candidate) bool {
		return cmp.Or(c.ShownGender, c.NameGender) == m.ShownGender && c.Number == grammar.Singular &&
			c.Animacy&mention.Animate != 0
	}, func(c forest.Candidate) bool {
		return c.ShownGender == 0 && genderClash(m.ShownGender, c.NameGender)
	})
}

// preferPerson keeps "he" and "she" from a plain thing, even a nearer one, while someone
// whom the text shows to be of that gender is at hand. With nobody, a ship may be "she".
func preferPerson(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate {
	const atHand = 2
	if !slices.ContainsFunc(candidates, func(c forest.Candidate) bool {
		return c.ShownGender == m.ShownGender && person(c.Entity) && m.Sentence-c.Last().Sentence <= atHand
	}) {
		return candidates
	}
	return slices.DeleteFunc(candidates, func(c forest.Candidate) bool {
		// The lexicon is asked, since the annotator may take any subject for a person.
		return c.Kinds == 1<<mention.Nominal && !personalNoun(c.Described) && c.Gender() == grammar.Neuter &&
			c.Type() != mention.TypeAnimal
	})
}

// breakTieByNumber prefers a plural to one person who has not yet been "they".
func breakTieByNumber(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate {
	return prefer(candidates, func(c forest.Candidate) bool {
		return c.Number == grammar.Plural && c.Described != nil && !c.Last().Contains(m.Span) && c.Type() != mention.TypeTime
	}, func(c forest.Candidate) bool {
		return c.Number == grammar.Singular && c.Type() == mention.TypePerson && !c.HasPronoun(grammar.They)
	})
}

// breakTieByAnimacy prefers a thing to someone who is described as a person.
func breakTieByAnimacy(candidates []forest.Candidate) []forest.Candidate {
	return prefer(candidates, func(c forest.Candidate) bool {
		return c.Number == grammar.Singular && c.Animacy == mention.Inanimate && c.Type() != mention.TypeTime
	}, func(c forest.Candidate) bool {
		return c.Kinds == 1<<mention.Nominal && person(c.Entity) && personalNoun(c.Described)
	})
}

func personalNoun(m *mention.Mention) bool {
	return m.Class != lexicon.NoClass && m.Class <= lexicon.Person
}
