// Package rules holds the links that grammar, names, turns of speech and hints forbid
// or require, and the entities that prove to be one. A corpus has too few examples of each
// for a scorer to be sure of them.
package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/english"
)

// Rule is a constraint, in words that finish "because". The empty rule is none.
type Rule string

// Preferred is the rule for a candidate that is neither forbidden nor required, and
// that Apply still drops.
const Preferred Rule = "one that fits better is as recent"

// Apply returns the candidates that are left for m, in the same slice. Where m
// must refer to one of them, or to nothing, required says why.
func Apply(m *mention.Mention, candidates []forest.Candidate) (left []forest.Candidate, required Rule) {
	if m.Pleonastic && m.Hint == nil {
		return candidates[:0], "it refers to nothing"
	}
	if i := speaker(m, candidates); i >= 0 {
		return append(candidates[:0], candidates[i]), "it is the speaker"
	}
	if singleName(m) {
		var found bool
		if candidates, found = namesakes(m, candidates); found {
			return candidates, "someone already goes by that name"
		}
	}
	left = slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return Forbids(m, c.Entity) != "" })
	left, found := addressed(m, left)
	if found {
		return left, "it is who is spoken to in the turn, or the one before"
	}
	if i := inTurn(m, left); i >= 0 {
		return append(left[:0], left[i]), "the speakers take turns"
	}
	switch m.Pronoun {
	case english.He, english.She:
		left = preferPerson(m, breakTieByName(m, left))
	case english.It:
		left = breakTieByAnimacy(left)
	case english.They:
		left = breakTieByNumber(m, left)
	}
	return left, ""
}

// Forbids returns the rule that keeps m from e.
func Forbids(m *mention.Mention, e *forest.Entity) Rule {
	last, hinted := e.Last(), e.Hint.Takes(m.Pronoun)
	switch {
	case !hinted && genderClash(m.ShownGender, e.ShownGender):
		return "the text shows different genders"
	case !hinted && animacyClash(m, e):
		return "one is a person and the other a thing"
	case !hinted && numberClash(m, e):
		return "one is singular and the other plural"
	case nameClash(m, e):
		return "they have different names"
	case partyClash(m, e):
		return "one is speaking to the other"
	case narratorClash(m, e):
		return "a narrator is \"I\" in the narration, and nobody else is"
	case m.Kind != mention.Pronoun:
		if e.Described != nil && contrasted(m, e.Described) {
			return "their modifiers set them apart"
		}
	case e.Size > 1 || e.Hint != nil:
	case last.Role == mention.Appositive && last.Kind != mention.Pronoun && last.Key == nil: // An encoder judges this better than the tree.
		return "an appositive goes by its whole phrase"
	case last.Role == mention.Expletive:
		return "that word refers to nothing"
	}
	return syntaxForbids(m, e)
}

func syntaxForbids(m *mention.Mention, e *forest.Entity) Rule {
	for i := len(e.Mentions) - 1; i >= 0 && e.Mentions[i].Sentence >= m.Sentence; i-- {
		if earlier := e.Mentions[i]; earlier.Sentence == m.Sentence {
			if rule := disjoint(m, earlier); rule != "" {
				return rule
			}
		}
	}
	return ""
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
// saw her; to Ana she was kind), and for a name or nominal within another (the head
// of the school).
func disjoint(m, earlier *mention.Mention) Rule {
	if m.Kind != mention.Pronoun && earlier.Contains(m.Span) {
		return "one phrase is inside the other"
	}
	object := m.Role == mention.Object || m.Role == mention.IndirectObject
	if object && m.Agent == earlier.Head && !m.Controlled && earlier.IsSubject() && !m.Reflexive && m.Pronoun.Person() == 3 {
		return "an object is not its own subject unless it is reflexive"
	}
	fronted := earlier.Kind != mention.Pronoun && earlier.Role == mention.Oblique && earlier.Governor == m.Governor
	if fronted && m.IsSubject() && (m.Pronoun == english.He || m.Pronoun == english.She) {
		return "a subject is not its own verb's other argument"
	}
	return ""
}
