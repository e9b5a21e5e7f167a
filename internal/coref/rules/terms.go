package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// defined has no number, since it is never soft.
const defined Rule = "the text has defined it so"

// Defined narrows the candidates of an abbreviation or a defined term to what it was given to.
// Where that is new, it is none of the things that have another term.
func Defined(m *mention.Mention, candidates []forest.Candidate) ([]forest.Candidate, Rule) {
	if m.Term == 0 {
		return candidates, ""
	}
	if i := slices.IndexFunc(candidates, func(c forest.Candidate) bool { return c.Term == m.Term }); i >= 0 {
		return append(candidates[:0], candidates[i]), defined
	}
	return slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return c.Term != 0 }), ""
}
