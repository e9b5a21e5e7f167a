package rules

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// Hinted is the rule for a mention whose entity the caller has stated.
const Hinted Rule = "a hint says so"

// HintForbids returns the rule by which a caller's hints keep m from e. Unlike the
// others, it holds for every model.
func HintForbids(m *mention.Mention, e *forest.Entity) Rule {
	if m.Hint.Identified() && e.Hint != nil && m.Hint != e.Hint {
		return "the hints have them as two entities"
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
