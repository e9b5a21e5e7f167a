package mention

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// Impersonal reports whether an "it" that is the predicate's subject plainly refers to
// nothing: "it rained", "it began to rain", "it turned out that".
func Impersonal(s *doc.Sentence, predicate int) bool {
	if predicate == doc.Root {
		return false
	}
	dependent := func(relation string) int {
		return slices.IndexFunc(s.Words, func(w doc.Word) bool { return w.Head == predicate && w.Deprel == relation })
	}
	if complement := dependent("xcomp"); complement >= 0 && english.IsWeatherVerb(s.Words[complement].Lemma) {
		return true
	}
	lemma := s.Words[predicate].Lemma
	return english.IsWeatherVerb(lemma) ||
		english.IsImpersonalWithClause(lemma) && max(dependent("ccomp"), dependent("csubj")) >= 0
}
