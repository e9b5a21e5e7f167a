package constraint

import (
	"cmp"
	"slices"

	"limeric/internal/english"
	"limeric/internal/forest"
	"limeric/internal/mention"
)

func singleName(m *mention.Mention) bool {
	return m.Kind == mention.Name && len(m.NameWords) > 0 && m.Number == english.Singular && m.Role != mention.Compound
}

func personalName(m *mention.Mention) bool { return singleName(m) && m.Type == mention.TypePerson }

// namesakes narrows the candidates to the people who have had the very same name,
// in the text or as a speaker, or failing that a fuller one. It reports whether
// there are any.
func namesakes(m *mention.Mention, candidates []forest.Candidate) ([]forest.Candidate, bool) {
	same := func(e *forest.Entity) bool {
		return slices.Contains(e.Names, m.FullName) || len(m.NameWords) == 1 && slices.Contains(e.Speaks, mention.VoiceID(m.NameWords[0]))
	}
	fuller := func(e *forest.Entity) bool {
		return personalName(m) && m.Title == 0 && !slices.ContainsFunc(m.NameWords, func(word uint64) bool { return !slices.Contains(e.NameWords, word) })
	}
	for _, named := range [...]func(*forest.Entity) bool{same, fuller} {
		namesake := func(c forest.Candidate) bool {
			return c.Type() == mention.TypePerson && named(c.Entity)
		}
		if slices.ContainsFunc(candidates, namesake) {
			return slices.DeleteFunc(candidates, func(c forest.Candidate) bool { return !namesake(c) }), true
		}
	}
	return candidates, false
}

// nameClash keeps a person's name from someone who is called something else: Mr.
// Hale is not Mr. Roth, and Harriet Hale is not Mr. Hale. It costs the nicknames.
func nameClash(m *mention.Mention, e *forest.Entity) bool {
	if !personalName(m) || len(e.NameWords) == 0 || slices.Contains(e.NameWords, m.NameWords[0]) {
		return false
	}
	if !slices.ContainsFunc(m.NameWords, func(word uint64) bool { return slices.Contains(e.NameWords, word) }) {
		return m.Acronym == 0
	}
	return genderClash(cmp.Or(m.ShownGender, m.NameGender), cmp.Or(e.ShownGender, e.NameGender))
}
