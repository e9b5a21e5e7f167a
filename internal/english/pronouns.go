package english

// Gender is a set of genders. The empty set is unknown.
type Gender uint8

// The genders.
const (
	Masculine Gender = 1 << iota
	Feminine
	Neuter
)

// Number is a set of grammatical numbers. The empty set is unknown.
type Number uint8

// The numbers.
const (
	Singular Number = 1 << iota
	Plural
)

// Nominative is a personal pronoun in any of its cases.
type Nominative uint8

// The pronouns, after the value for any other word.
const (
	NoPronoun Nominative = iota
	I
	We
	You
	He
	She
	It
	They
	Nominatives
)

var nominativeTable = tableOf(map[Nominative]string{
	I:    `i me my mine myself`,
	We:   `we us our ours ourselves ourself 's`,
	You:  `you your yours yourself yourselves u ur ya yer y'all thou thee thy thine thyself ye`,
	He:   `he him his himself 'im`,
	She:  `she her hers herself`,
	It:   `it its itself 't`,
	They: `they them their theirs themselves themself 'em em`,
})

// NominativeOf returns the personal pronoun that a word is a form of.
func NominativeOf(word string) Nominative { return nominativeTable.get(word) }

var reflexiveTable = tableSet(`myself ourselves ourself yourself yourselves thyself himself herself itself
	themselves themself oneself`)

// IsReflexive reports whether a word is a reflexive pronoun.
func IsReflexive(word string) bool { return reflexiveTable.get(word) }

// Person is 1, 2 or 3. Whatever is no pronoun is in the third person.
func (n Nominative) Person() int {
	switch n {
	case I, We:
		return 1
	case You:
		return 2
	}
	return 3
}

// Gender is the gender that the pronoun shows.
func (n Nominative) Gender() Gender {
	return [Nominatives]Gender{He: Masculine, She: Feminine, It: Neuter}[n]
}

// Number is the pronoun's grammatical number. "They" is plural in grammar even
// where it means one person.
func (n Nominative) Number() Number {
	return [Nominatives]Number{I: Singular, He: Singular, She: Singular, It: Singular, We: Plural, They: Plural}[n]
}

// Case is the form that a pronoun takes for its function.
type Case uint8

// The cases: "they", "them", "their", "theirs" and "themselves".
const (
	Subjective Case = iota
	Objective
	Determinative
	Possessive
	Reflexive
)

var paradigms = [Nominatives][Reflexive + 1]string{
	He:   {"he", "him", "his", "his", "himself"},
	She:  {"she", "her", "her", "hers", "herself"},
	They: {"they", "them", "their", "theirs", "themselves"},
}

// Form inflects He, She or They.
func (n Nominative) Form(c Case) string { return paradigms[n][c] }

// CaseOf returns the case of a folded form of He, She or They. Only syntax tells
// whether "her" or "his" is a determiner.
func CaseOf(word string, determiner bool) Case {
	for c, form := range paradigms[NominativeOf(word)] {
		if form == word && (Case(c) == Determinative) == determiner {
			return Case(c)
		}
	}
	if determiner {
		return Determinative
	}
	return Objective
}

var pluralVerbTable = wordTable[string]{"is": "are", "was": "were", "has": "have", "does": "do"}

// PluralVerb returns the form of an auxiliary that agrees with "they", or "".
func PluralVerb(word string) string { return pluralVerbTable.get(word) }
