package rules

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// Together is the rule for a pronoun that Group finds the members of.
const Together Rule = "it means two people together"

// GroupPrecision is the confidence that such a pronoun means just those two. It is an
// estimate: no corpus has enough of them to fit it.
const GroupPrecision = 0.8

// Group returns the two people whom a "they" clearly means, in order of mention, or
// nil. They are the only people in its sentence and the one before, and nothing plural
// is in the way.
func Group(m *mention.Mention, candidates []forest.Candidate) []*forest.Entity {
	if m.Pronoun != grammar.They || m.Hint.Identified() {
		return nil
	}
	var people []*forest.Entity
	for _, c := range candidates {
		last := c.Last()
		back := m.Sentence - last.Sentence
		switch {
		case back > 2 || last.Contains(m.Span) || last.Role == mention.Predicate || last.Role == mention.Appositive:
		case inTheWay(m, c.Entity, back):
			return nil
		case back <= 1 && individual(c.Entity) && last.Speaker == m.Speaker:
			people = append(people, c.Entity)
		}
	}
	if len(people) != 2 {
		return nil
	}
	people[0], people[1] = people[1], people[0]
	return people
}

// inTheWay reports whether a "they" could as well mean e, which came up so many sentences
// back. Things that are only mentioned in passing are seldom its subject.
func inTheWay(m *mention.Mention, e *forest.Entity, back int) bool {
	switch last := e.Last(); {
	case e.HasPronoun(grammar.They), e.Type() == mention.TypeOrganization && last.IsSubject():
		return true
	case e.Number&grammar.Plural == 0 || e.Type() == mention.TypeTime:
		return false
	default:
		return e.Animacy&mention.Animate != 0 || back <= 1 && (last.Role <= mention.IndirectObject || !m.IsSubject())
	}
}

// individual holds for one particular person, who is neither speaking nor spoken to.
func individual(e *forest.Entity) bool {
	last := e.Last()
	if e.Type() != mention.TypePerson || e.Number != grammar.Singular || last.Pronoun.Person() != 3 ||
		last.Role == mention.Vocative || last.Role == mention.Compound {
		return false
	}
	return e.HasKind(mention.Name) || e.ShownGender != 0
}
