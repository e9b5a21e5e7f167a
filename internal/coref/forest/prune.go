package forest

import (
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// nearby is the depth above which every entity is plausible.
const nearby = 2

// introduces holds for "a dog" or "dogs", which is new unless it repeats a word or is said of something nearby.
func introduces(m *mention.Mention) bool {
	return m.Kind == mention.Nominal && m.Determiner != grammar.Definite && m.Determiner != grammar.Demonstrative &&
		m.Determiner != grammar.Possessed && m.Speaks == 0 && m.Hears == 0
}

// plausible is a cheap test of an entity that shares no key with m. It passes about half
// of them, and nearly all that a scorer would have chosen.
func plausible(m *mention.Mention, e *Entity, depth int) bool {
	if introduces(m) {
		return depth < nearby &&
			(m.Role == mention.Predicate || m.Role == mention.Appositive || m.Conjuncts > 0 || e.Described == nil)
	}
	if depth < nearby {
		return true
	}
	named := e.HasKind(mention.Name)
	switch m.Pronoun {
	case grammar.I, grammar.You:
		return e.Animacy&mention.Animate != 0
	case grammar.We, grammar.He, grammar.She:
		return e.Animacy&mention.Animate != 0 || named
	case grammar.They:
		return e.Number != grammar.Singular || named || e.Animacy&mention.Animate != 0 ||
			e.Types[mention.TypeOrganization] > 0
	}
	switch {
	case m.Kind == mention.Pronoun:
		return e.Number != grammar.Plural || named || depth < 2*nearby
	case m.Speaks != 0 || m.Hears != 0:
		return e.Animacy&mention.Animate != 0
	}
	return e.Types[m.Type] > 0 || e.Described == nil || named && m.Signature&e.Signature != 0 || depth < 2*nearby
}
