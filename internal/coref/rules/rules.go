// Package rules holds the links that grammar, names, turns of speech and hints forbid
// or require, and the entities that prove to be one. A corpus has too few examples of each
// for a scorer to be sure of them.
package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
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
		return candidates[:0], pleonastic
	}
	candidates, stated := correspondent(m, candidates)
	if stated {
		return candidates, corresponds
	}
	if i := speaker(m, candidates); i >= 0 {
		return append(candidates[:0], candidates[i]), speaks
	}
	if singleName(m) {
		var found bool
		if candidates, found = namesakes(m, candidates); found {
			return candidates, namesake
		}
	}
	left = slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return Forbids(m, c.Entity) != "" })
	left, found := addressed(m, left)
	if found {
		return left, spokenTo
	}
	if i := inTurn(m, left); i >= 0 {
		return append(left[:0], left[i]), turnTaking
	}
	switch m.Pronoun {
	case grammar.He, grammar.She:
		left = preferPerson(m, breakTieByName(m, left))
	case grammar.It:
		left = breakTieByAnimacy(left)
	case grammar.They:
		left = breakTieByNumber(m, left)
	}
	return left, ""
}

// Forbids returns the rule that keeps m from e.
func Forbids(m *mention.Mention, e *forest.Entity) Rule {
	last, hinted := e.Last(), e.Hint.Takes(m.Pronoun)
	switch {
	case !hinted && genderClash(m.ShownGender, e.ShownGender):
		return genders
	case !hinted && animacyClash(m, e):
		return animacy
	case !hinted && numberClash(m, e):
		return numbers
	case nameClash(m, e):
		return names
	case partyClash(m, e), correspondentClash(m, e):
		return parties
	case narratorClash(m, e):
		return narration
	case m.Kind != mention.Pronoun:
		if e.Described != nil && contrasted(m, e.Described) {
			return modifiers
		}
	case e.Size > 1 || e.Hint != nil:
	case last.Subsumed:
		return appositive
	case last.Role == mention.Expletive:
		return expletive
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
		len(a.Proper) > 0 && len(b.Proper) > 0 && !slices.ContainsFunc(a.Proper, func(word uint64) bool {
			return slices.Contains(b.Proper, word)
		})
}

// disjoint holds for a subject and its own object, unless that is reflexive (Ana
// saw her; to Ana she was kind), and for a name or nominal within another (the head
// of the school).
func disjoint(m, earlier *mention.Mention) Rule {
	if m.Kind != mention.Pronoun && earlier.Contains(m.Span) {
		return nesting
	}
	object := m.Role == mention.Object || m.Role == mention.IndirectObject
	if object && m.Agent == earlier.Head && !m.Controlled && earlier.IsSubject() && !m.Reflexive &&
		m.Pronoun.Person() == 3 {
		return coargument
	}
	fronted := earlier.Kind != mention.Pronoun && earlier.Role == mention.Oblique && earlier.Governor == m.Governor
	if fronted && m.IsSubject() && (m.Pronoun == grammar.He || m.Pronoun == grammar.She) {
		return frontedArgument
	}
	return ""
}
