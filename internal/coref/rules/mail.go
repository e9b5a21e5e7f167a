package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// corresponds has no number, since it is never soft.
const corresponds Rule = "a header or an address says who it is"

// correspondent narrows the candidates of a mention that stands for a party to mail, and reports whether one
// is required. A new party may be someone who was only spoken of, if its name or its address says so.
func correspondent(m *mention.Mention, candidates []forest.Candidate) ([]forest.Candidate, bool) {
	if m.Party == 0 {
		return candidates, false
	}
	if i := slices.IndexFunc(candidates, func(c forest.Candidate) bool { return c.Party == m.Party }); i >= 0 {
		return append(candidates[:0], candidates[i]), true
	}
	candidates = slices.DeleteFunc(candidates, func(c forest.Candidate) bool {
		has := func(word uint64) bool { return slices.Contains(c.NameWords, word) }
		lacks := func(word uint64) bool { return !has(word) }
		owns := m.AddressWords != nil && person(c.Entity) && !slices.ContainsFunc(m.AddressWords, lacks)
		return c.Party != 0 || c.Narrates || !owns && !slices.ContainsFunc(m.NameWords, has)
	})
	return candidates, m.AddressWords != nil && len(candidates) == 1
}

// correspondentClash keeps the parties to a message from its "he" and "she", and from another writer's "I".
func correspondentClash(m *mention.Mention, e *forest.Entity) bool {
	if e.Party == 0 || m.Quoted {
		return false
	}
	if m.Pronoun.Third() {
		return e.Party == m.Speaker || e.Party == m.Listener
	}
	return m.Speaks == m.Speaker && e.Party != m.Speaker
}
