package rules

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// genderClash holds between "he", "Mr." or "brother" and "she", "Mrs." or
// "sister".
func genderClash(a, b grammar.Gender) bool {
	a, b = a&^grammar.Neuter, b&^grammar.Neuter
	return a != 0 && b != 0 && a&b == 0
}

// animacyClash keeps "it" apart from a person whose gender the text shows, and "he"
// and "she" from a thing that has been "it", or is named as one time after time. An
// animal may be either. A first name is no proof of a person: many companies have one.
func animacyClash(m *mention.Mention, e *forest.Entity) bool {
	switch m.Pronoun {
	case grammar.It:
		return e.ShownGender&^grammar.Neuter != 0 && e.Type() == mention.TypePerson
	case grammar.He, grammar.She:
		return e.ShownGender == grammar.Neuter && e.Type() != mention.TypeAnimal ||
			e.Things > established && 4*e.Things > 3*e.Uses()
	}
	return false
}

// numberClash keeps one person apart from a group: "she" or "Ana" from "the
// sisters" or "Ana and Leo", and "they" from someone who has been "he" or "she".
func numberClash(m *mention.Mention, e *forest.Entity) bool {
	if m.Pronoun == grammar.They || m.Pronoun == grammar.We {
		return e.HasPronoun(grammar.He) || e.HasPronoun(grammar.She)
	}
	if m.Pronoun == grammar.He || m.Pronoun == grammar.She || m.Pronoun == grammar.I {
		return e.Number == grammar.Plural &&
			(e.Described == nil || e.Described.Kind != mention.Name || e.Described.Conjuncts > 0)
	}
	return m.Kind == mention.Name && m.Type == mention.TypePerson && m.Number == grammar.Singular && e.Described != nil &&
		e.Described.Conjuncts > 0
}
