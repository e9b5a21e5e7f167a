package feature

import "slices"

func beyondThesis() []*Feature {
	return slices.Concat(profile(), matching(), agreement(), configuration(), conversation(), attention())
}

// Fast names the features of the fast model.
func Fast() []string { return slices.Concat(common(), names(verdicts()), names(learned())) }

// common names those that a model with an encoder could read too.
func common() []string { return append(names(beyondThesis()), keptFromThesis...) }

// keptFromThesis are those of basic that the models use.
var keptFromThesis = []string{
	"anaphor.length", "anaphor.conjuncts", "pair.exact-match", "pair.acronym", "pair.new-proper-modifier",
	"pair.conjuncts-disagree",
	"anaphor.head-text", "anaphor.first-text", "anaphor.before-text", "anaphor.after-text", "closest.head-text",
}

// Accurate names the features of the accurate model: those of common but for the words,
// which its encoder reads, and with the ranks of accessibility.
func Accurate() []string {
	return slices.DeleteFunc(append(common(), names(accessibility())...), func(name string) bool {
		return Find(name).Values == Open && name != "entity.pronouns"
	})
}
