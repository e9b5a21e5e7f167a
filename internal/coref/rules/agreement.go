package rules

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/english"
)

// genderClash holds between "he", "Mr." or "brother" and "she", "Mrs." or
// "sister".
func genderClash(a, b english.Gender) bool {
	a, b = a&^english.Neuter, b&^english.Neuter
	return a != 0 && b != 0 && a&b == 0
}

// animacyClash keeps "it" apart from a person whose gender the text shows, and "he"
// and "she" from a thing that has been "it", or is named as one time after time. An
// animal may be either. A first name is no proof of a person: many companies have one.
func animacyClash(m *mention.Mention, e *forest.Entity) bool {
	switch m.Pronoun {
	case english.It:
		return e.ShownGender&^english.Neuter != 0 && e.Type() == mention.TypePerson
	case english.He, english.She:
		return e.ShownGender == english.Neuter && e.Type() != mention.TypeAnimal || e.Things > established && 4*e.Things > 3*e.Uses()
	}
	return false
}

// numberClash keeps one person apart from a group: "she" or "Ana" from "the
// sisters" or "Ana and Leo", and "they" from someone who has been "he" or "she".
func numberClash(m *mention.Mention, e *forest.Entity) bool {
	if m.Pronoun == english.They || m.Pronoun == english.We {
		return e.HasPronoun(english.He) || e.HasPronoun(english.She)
	}
	if m.Pronoun == english.He || m.Pronoun == english.She || m.Pronoun == english.I {
		return e.Number == english.Plural && (e.Described == nil || e.Described.Kind != mention.Name || e.Described.Conjuncts > 0)
	}
	return m.Kind == mention.Name && m.Type == mention.TypePerson && m.Number == english.Singular && e.Described != nil && e.Described.Conjuncts > 0
}
