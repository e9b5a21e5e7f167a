package constraint

import (
	"cmp"
	"slices"

	"limeric/internal/english"
	"limeric/internal/forest"
	"limeric/internal/mention"
)

func personalName(m *mention.Mention) bool {
	return m.Kind == mention.Name && m.FullName != 0 && m.Type == mention.TypePerson && m.Number == english.Singular && m.Role != mention.Compound
}

// namesake holds where a person has had the very same name, title and all.
func namesake(m *mention.Mention, e *forest.Entity) bool {
	return slices.Contains(e.Names, m.FullName) && e.Type() == mention.TypePerson
}

// nameClash keeps a person's name from someone who is called something else: Mr.
// Hale is not Mr. Roth, and Harriet Hale is not Mr. Hale. It costs the nicknames.
func nameClash(m *mention.Mention, e *forest.Entity) bool {
	if !personalName(m) || len(e.NameWords) == 0 || len(m.NameWords) == 0 || slices.Contains(e.NameWords, m.NameWords[0]) {
		return false
	}
	if !slices.ContainsFunc(m.NameWords, func(word uint64) bool { return slices.Contains(e.NameWords, word) }) {
		return m.Acronym == 0
	}
	return genderClash(cmp.Or(m.ShownGender, m.NameGender), cmp.Or(e.ShownGender, e.NameGender))
}

// breakTieByName drops the entities whose first name suggests the other gender,
// but only where someone of the pronoun's gender is at least as recent.
func breakTieByName(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate {
	i := slices.IndexFunc(candidates, func(c forest.Candidate) bool {
		return cmp.Or(c.ShownGender, c.NameGender) == m.ShownGender && c.Number == english.Singular && c.Animacy&mention.Animate != 0
	})
	if i < 0 {
		return candidates
	}
	sentence := candidates[i].Last().Sentence
	return slices.DeleteFunc(candidates, func(c forest.Candidate) bool {
		return c.ShownGender == 0 && genderClash(m.ShownGender, c.NameGender) && c.Last().Sentence <= sentence
	})
}
