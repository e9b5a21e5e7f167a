package rules

import (
	"cmp"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// established is the number of uses after which a name is what someone goes by.
const established = 3

func singleName(m *mention.Mention) bool {
	return m.Personal.Key != 0 && m.Number == grammar.Singular && m.Role != mention.Compound
}

func personalName(m *mention.Mention) bool { return singleName(m) && m.Type == mention.TypePerson }

func titled(a forest.Alias) bool { return a.Style != grammar.NoStyle }

func person(e *forest.Entity) bool { return e.Type() == mention.TypePerson }

// byTitle holds for a woman who has that surname after "Miss" or "Mrs.". The bare
// surname is then a man's, if any man has it.
func byTitle(word uint64, e *forest.Entity) bool {
	return slices.ContainsFunc(e.Aliases, func(a forest.Alias) bool {
		return a.Last == word && a.Titled && a.Gender == grammar.Feminine && usual(&a, e)
	})
}

// claim is how strongly e lays claim to the name of m. No guess about who speaks counts
// against it: one that is wrong would give a character a double.
func claim(m *mention.Mention, e *forest.Entity) kinship {
	n := &m.Personal
	if !person(e) || e.Size == 1 && e.Last().Role == mention.Appositive && m.Role != mention.Appositive {
		return strangers
	}
	if narratorClash(m, e) {
		return strangers
	}
	k, bare := kin(n, e), n.Single() && !n.Titled
	if n.Single() && slices.Contains(e.Speaks, mention.VoiceID(n.First)) {
		k = sameName
	}
	switch {
	case k <= related,
		k != sameName && !personalName(m) && (!bare || e.Uses() < established && !slices.ContainsFunc(e.Aliases, titled)):
		return strangers
	case syntaxForbids(m, e) != "" && (k != sameName || e.Last().Overlaps(m.Span)):
		return strangers
	case m.Kind != mention.Name && Forbids(m, e) != "":
		return strangers // an appositive may be a wrong parse
	case bare && k >= partOfName && byTitle(n.First, e):
		return sameFirstName
	case bare && k == partOfName:
		return usualName // Mary may by now be another Mary
	case k == sameName && goesBy(n, e):
		return usualName
	}
	return k
}

// namesakes narrows the candidates to the people with the strongest claim to m's name,
// and reports whether any has one. "The President" is no such name.
func namesakes(m *mention.Mention, candidates []forest.Candidate) ([]forest.Candidate, bool) {
	// The narration does not call its own "I" by name.
	if slices.ContainsFunc(candidates, func(c forest.Candidate) bool {
		return !c.Narrates && c.Narrated >= established && c.Told() && goesBy(&m.Personal, c.Entity)
	}) {
		candidates = slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return c.Narrates })
	}
	best := strangers
	if m.Kind == mention.Name && m.Determiner != grammar.Definite && m.Determiner != grammar.Demonstrative ||
		m.Kind == mention.Nominal {
		for _, c := range candidates {
			best = max(best, claim(m, c.Entity))
		}
	}
	if best == strangers {
		return candidates, false
	}
	return slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return claim(m, c.Entity) != best }), true
}

// withinLongName holds where a name of e has more than two words, and all of m's among them. Many
// people go by a middle one: Ana María Roth Vega is "Roth".
func withinLongName(m *mention.Mention, e *forest.Entity) bool {
	return !m.Personal.Titled && slices.ContainsFunc(e.Mentions, func(known *mention.Mention) bool {
		return len(known.NameWords) > 2 &&
			!slices.ContainsFunc(m.NameWords, func(word uint64) bool { return !slices.Contains(known.NameWords, word) })
	})
}

// nameClash keeps a person's name from someone who is called something else: Mr.
// Hale is not Mr. Roth, and Harriet Hale is not Mr. Hale.
func nameClash(m *mention.Mention, e *forest.Entity) bool {
	if !singleName(m) || len(e.NameWords) == 0 || m.Acronym != 0 {
		return false
	}
	if len(e.Aliases) == 0 {
		return personalName(m) && !slices.Contains(e.NameWords, m.NameWords[0])
	}
	if m.Type != mention.TypePerson && (!person(e) || e.Uses() < established) {
		return false
	}
	return kin(&m.Personal, e) == strangers && !withinLongName(m, e) ||
		genderClash(cmp.Or(m.ShownGender, m.Personal.Gender), e.ShownGender) && e.Uses() >= established
}
