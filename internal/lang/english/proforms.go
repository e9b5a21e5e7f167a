package english

import "limeric/internal/lang/grammar"

var otherProformTable = tableSet(`this that these those one all some many most few several none
	who whom whose which what when where how whoever whomever whatever
	someone somebody something anyone anybody everyone everybody everything nobody nothing`)

// IsProform reports whether a word that stands alone says nothing of what it
// refers to: a pronoun of any kind, a demonstrative or a bare quantifier.
func IsProform(word string) bool {
	return NominativeOf(word) != grammar.NoPronoun || otherProformTable.get(word)
}
