package english

// Determiner is how a noun phrase is marked for definiteness.
type Determiner uint8

// The determiners.
const (
	Bare Determiner = iota
	Indefinite
	Definite
	Demonstrative
	// Possessed is a phrase with a possessor, which only syntax can tell.
	Possessed
	Quantified
	Determiners
)

var determinerTable = tableOf(map[Determiner]string{
	Indefinite:    `a an another`,
	Definite:      `the`,
	Demonstrative: `this that these those`,
	Quantified: `all any both each either enough every few many most much neither no several some such
		anybody anyone anything everybody everyone everything nobody none nothing somebody someone something`,
})

// DeterminerOf classifies the first word of a noun phrase.
func DeterminerOf(word string) Determiner { return determinerTable.get(word) }

var (
	articleTable   = tableSet(`a an the`)
	proximateTable = tableSet(`this these`)
)

// IsArticle reports whether a word is "a", "an" or "the".
func IsArticle(word string) bool { return articleTable.get(word) }

// IsProximate reports whether a demonstrative points to what is near.
func IsProximate(word string) bool { return proximateTable.get(word) }
