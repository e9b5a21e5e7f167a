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
func plausible(m *mention.Mention, c *Candidate) bool {
	if introduces(m) {
		return c.Depth < nearby &&
			(m.Role == mention.Predicate || m.Role == mention.Appositive || m.Conjuncts > 0 || c.Described == nil)
	}
	if c.Depth < nearby {
		return true
	}
	named := c.HasKind(mention.Name)
	switch m.Pronoun {
	case grammar.I, grammar.You:
		return c.Animacy&mention.Animate != 0
	case grammar.We, grammar.He, grammar.She:
		return c.Animacy&mention.Animate != 0 || named
	case grammar.They:
		return c.Number != grammar.Singular || named || c.Animacy&mention.Animate != 0 ||
			c.Types[mention.TypeOrganization] > 0
	}
	switch {
	case m.Kind == mention.Pronoun:
		return c.Number != grammar.Plural || named || c.Depth < 2*nearby
	case m.Speaks != 0 || m.Hears != 0:
		return c.Animacy&mention.Animate != 0
	}
	return c.Types[m.Type] > 0 || c.Described == nil || named && m.Signature&c.Signature != 0 || c.Depth < 2*nearby
}
