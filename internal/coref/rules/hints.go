package rules

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// Hinted is the rule for a mention whose entity the caller has stated.
const Hinted Rule = "a hint says so"

// InCast is the rule for a mention whose entity a book's cast gives.
const InCast Rule = "the cast of the whole text says who it is"

// HintForbids returns the rule by which a caller's hints keep m from e. Unlike the
// others, it holds for every model.
func HintForbids(m *mention.Mention, e *forest.Entity) Rule {
	if m.Hint == nil && e.Hint == nil {
		return ""
	}
	if m.Hint.Identified() && e.Hint != nil && m.Hint != e.Hint {
		if m.Hint.Cast && e.Hint.Cast {
			return "the cast has them as two characters"
		}
		return "the hints have them as two entities"
	}
	if e.Hint.OfCast() && e.Hint.Entity.Aliases == nil && m.Kind != mention.Pronoun {
		return "the cast has no name for this narrator"
	}
	// A name that the cast lacks is a rare one, and most likely someone else's.
	if m.Hint.OfCast() != e.Hint.OfCast() && !m.Hint.Stated() && !e.Hint.Stated() && m.Personal.Key != 0 &&
		(e.Hint != nil || len(e.Aliases) > 0) && kin(&m.Personal, e) <= related {
		return "the cast has no such name for them"
	}
	refused := e.Hint.Refuses(m.Pronoun)
	for n := grammar.He; m.Hint != nil && n < grammar.Nominatives; n++ {
		refused = refused || e.HasPronoun(n) && m.Hint.Refuses(n)
	}
	if refused {
		return "a hint gives other pronouns"
	}
	return ""
}
