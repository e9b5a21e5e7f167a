package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// addressed narrows the candidates of a "you" or an "I" in a turn whose addressee is known,
// and reports whether one is required.
func addressed(m *mention.Mention, candidates []forest.Candidate) ([]forest.Candidate, bool) {
	called := func(c forest.Candidate) bool { return c.Last().Addressed && c.Last().Hears != 0 }
	var is, isNot func(forest.Candidate) bool
	switch {
	case m.Quoted || m.Speaker == mention.Narrator:
		return candidates, false
	case m.Speaks == m.Speaker:
		is = func(c forest.Candidate) bool {
			last := c.Last() // whoever opens a conversation does not yet know to whom
			return called(c) && last.Listener == m.Speaker ||
				m.Addressed && last.Listener == 0 && last.Hears == m.Listener && len(c.Speaks) == 0
		}
		isNot = func(c forest.Candidate) bool { return m.Addressed && (len(c.Speaks) > 0 || called(c)) }
	case m.Hears == m.Speaker && m.Addressed:
		is = func(c forest.Candidate) bool { return slices.Contains(c.Speaks, m.Listener) }
		isNot = func(c forest.Candidate) bool {
			return len(c.Speaks) > 0 || called(c) && c.Last().Listener != m.Listener
		}
	default:
		return candidates, false
	}
	if i := slices.IndexFunc(candidates, is); i >= 0 {
		return append(candidates[:0], candidates[i]), true
	}
	return slices.DeleteFunc(candidates, isNot), false
}
