package feature

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// forms is the number of values of form.
const forms = 2*int(grammar.Determiners) + 2*int(grammar.Nominatives)

// form is a name's or a nominal's determiner, or a pronoun and whether it is reflexive.
func form(m *mention.Mention) int {
	if m.Kind == mention.Pronoun {
		return 2*int(grammar.Determiners) + 2*int(m.Pronoun) + is(m.Reflexive)
	}
	return int(m.Kind)*int(grammar.Determiners) + int(m.Determiner)
}

// genders is the number of values of gender.
const genders = 8 + 3

// gender is the set that the text shows, else a first name's. It never uses a
// noun's usage, which would bring in the stereotypes of occupations.
func gender(shown, name grammar.Gender) int {
	if shown != 0 || name == 0 {
		return int(shown)
	}
	return 7 + int(name&^grammar.Neuter)
}

func step(x float32, low, steps int) int { return max(0, min(int(x-float32(low)), steps-1)) }

func ofDescription(f func(*mention.Mention) int) func(*forest.Entity) int {
	return func(e *forest.Entity) int {
		if e.Described == nil {
			return 0
		}
		return 1 + f(e.Described)
	}
}

func supersense(m *mention.Mention) int { return int(m.Supersense) }
func cluster(m *mention.Mention) int    { return int(m.Cluster) }

// usage is how personal and how plural the head's pronouns are, in 5 and 3 steps.
func usage(m *mention.Mention) int {
	if m.Usage[lexicon.Evidence] == 0 {
		return 0
	}
	personal := min(int(m.Usage[lexicon.Masculine])+int(m.Usage[lexicon.Feminine]), 255)
	return 1 + personal/52*3 + int(m.Usage[lexicon.Plural])/86
}

func firstName(m *mention.Mention) int { return min(int(m.FirstName.Evidence)/3, 7) }

// profile describes the anaphor and the entity, each on its own.
func profile() []*Feature {
	const usages, types = 16, len(doc.Types)
	return append(WithClosest(
		OfAnaphor("form", Discourse, forms, form),
		OfAnaphor("role", Grammar, int(mention.Roles), func(m *mention.Mention) int { return int(m.Role) }),
		OfAnaphor("embedding", Grammar, 4, func(m *mention.Mention) int { return min(m.Embedding+is(m.Clause >= 0), 3) }),
		OfAnaphor("rank", Grammar, 6, func(m *mention.Mention) int { return Coarse(m.Rank, 6) }),
		OfAnaphor("referring", Discourse, 6, func(m *mention.Mention) int { return step(m.Referring/2, -2, 6) }),
		OfAnaphor("content-words", Discourse, 7, func(m *mention.Mention) int { return Coarse(len(m.Content), 7) }),
		OfAnaphor("sentence", Discourse, 4, func(m *mention.Mention) int { return Coarse(m.BodySentence, 7) / 2 }),
		OfWord("governor", func(m *mention.Mention) uint64 { return m.GovernorLemma }),
	),
		OfWord("preposition", func(m *mention.Mention) uint64 { return m.Preposition }),
		OfAnaphor("type", AttributeCohesion, 2*types+1, func(m *mention.Mention) int {
			if m.Opaque() {
				return 2 * types
			}
			return 2*int(m.Type) + is(m.Certainty > 2)
		}),
		OfAnaphor("gender", AttributeCohesion, genders, func(m *mention.Mention) int {
			return gender(m.ShownGender, m.NameGender)
		}),
		OfAnaphor("number", AttributeCohesion, 4, func(m *mention.Mention) int { return int(m.Number) }),
		OfAnaphor("usage", AttributeCohesion, usages, usage),
		OfAnaphor("first-name", AttributeCohesion, 8, firstName),
		OfAnaphor("supersense", LexicalCohesion, lexicon.Supersenses, supersense),
		OfAnaphor("cluster", LexicalCohesion, Open, cluster),
		OfAnaphor("modifiers", Discourse, 8, func(m *mention.Mention) int {
			return is(m.AppositiveHead != 0) + 2*is(m.Contrast != 0) + 4*is(m.Tail > len("'s"))
		}),

		OfEntity("coarse-size", Discourse, 10, func(e *forest.Entity) int { return Coarse(e.Size, 10) }),
		OfEntity("kinds", Discourse, 1<<mention.Kinds, func(e *forest.Entity) int { return int(e.Kinds) }),
		OfEntity("pronouns", AttributeCohesion, Open, func(e *forest.Entity) int { return int(e.Pronouns) }),
		OfEntity("type", AttributeCohesion, types+1, func(e *forest.Entity) int {
			if e.Described == nil && e.Last().Opaque() {
				return types
			}
			return int(e.Type())
		}),
		OfEntity("gender", AttributeCohesion, genders, func(e *forest.Entity) int {
			return gender(e.ShownGender, e.NameGender)
		}),
		OfEntity("number", AttributeCohesion, 4, func(e *forest.Entity) int { return int(e.Number) }),
		OfEntity("first-form", Discourse, forms, func(e *forest.Entity) int { return form(e.First()) }),
		OfEntity("coordination", AttributeCohesion, 2, func(e *forest.Entity) int { return is(e.Conjuncts > 1) }),
		OfEntity("usage", AttributeCohesion, 1+usages, ofDescription(usage)),
		OfEntity("first-name", AttributeCohesion, 1+8, ofDescription(firstName)),
		OfEntity("supersense", LexicalCohesion, 1+lexicon.Supersenses, ofDescription(supersense)),
		OfEntity("cluster", LexicalCohesion, Open, ofDescription(cluster)),
	)
}
