package english

import "limeric/internal/lang/grammar"

var determinerTable = tableOf(map[grammar.Determiner]string{
	grammar.Indefinite:    `a an another`,
	grammar.Definite:      `the`,
	grammar.Demonstrative: `this that these those`,
	grammar.Quantified: `all any both each either enough every few many most much neither no several some such
		anybody anyone anything everybody everyone everything nobody none nothing somebody someone something`,
})

// DeterminerOf classifies the first word of a noun phrase.
func DeterminerOf(word string) grammar.Determiner { return determinerTable.get(word) }

var (
	articleTable   = tableSet(`a an the`)
	proximateTable = tableSet(`this these`)
)

// IsArticle reports whether a word is "a", "an" or "the".
func IsArticle(word string) bool { return articleTable.get(word) }

// IsProximate reports whether a demonstrative points to what is near.
func IsProximate(word string) bool { return proximateTable.get(word) }
