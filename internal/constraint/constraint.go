// Package constraint holds the links that English grammar forbids or requires. A
// corpus has too few examples of each for a scorer to be sure of them.
package constraint

import (
	"slices"

	"limeric/internal/english"
	"limeric/internal/forest"
	"limeric/internal/mention"
)

// Apply returns the candidates that are left for m, in the same slice. Where m
// must refer to one of them, required is set.
func Apply(m *mention.Mention, candidates []forest.Candidate) (left []forest.Candidate, required bool) {
	if i := speaker(m, candidates); i >= 0 {
		return append(candidates[:0], candidates[i]), true
	}
	left = slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return forbidden(m, c.Entity) })
	switch {
	case m.Pronoun == english.He || m.Pronoun == english.She:
		left = breakTieByName(m, left)
	case m.Pronoun == english.They:
		left = breakTieByNumber(m, left)
	case singleName(m):
		return namesakes(m, left)
	}
	return left, false
}

func forbidden(m *mention.Mention, e *forest.Entity) bool {
	last := e.Last()
	if genderClash(m.ShownGender, e.ShownGender) || animacyClash(m, e) || numberClash(m, e) || nameClash(m, e) || partyClash(m, e) {
		return true
	}
	if m.Kind == mention.Pronoun {
		// An appositive's referent goes by the whole phrase, and an expletive has none.
		if e.Size == 1 && (last.Role == mention.Appositive && last.Kind != mention.Pronoun || last.Role == mention.Expletive) {
			return true
		}
	} else if e.Described != nil && contrasted(m, e.Described) {
		return true
	}
	for i := len(e.Mentions) - 1; i >= 0 && e.Mentions[i].Sentence == m.Sentence; i-- {
		if disjoint(m, e.Mentions[i]) {
			return true
		}
	}
	return false
}

// contrasted holds for nominals with one head that their modifiers set apart: the
// north gate and the south gate, or the mayor of Leeds and the mayor of York.
func contrasted(a, b *mention.Mention) bool {
	if a.HeadLemma != b.HeadLemma || a.Kind != mention.Nominal || b.Kind != mention.Nominal {
		return false
	}
	return a.Contrast != 0 && b.Contrast != 0 && a.Contrast != b.Contrast ||
		len(a.Proper) > 0 && len(b.Proper) > 0 && !slices.ContainsFunc(a.Proper, func(word uint64) bool { return slices.Contains(b.Proper, word) })
}

// disjoint holds for a subject and its own object, unless that is reflexive (Ana
// saw her), and for a name or nominal within another (the head of the school).
func disjoint(m, earlier *mention.Mention) bool {
	if m.Kind != mention.Pronoun && earlier.Contains(m.Span) {
		return true
	}
	object := m.Role == mention.Object || m.Role == mention.IndirectObject
	return object && m.Agent == earlier.Head && !m.Controlled && earlier.IsSubject() && !m.Reflexive && m.Pronoun.Person() == 3
}
