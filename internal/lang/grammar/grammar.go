// Package grammar names the attributes of a mention that agreement compares: gender, number,
// person, definiteness and title. It knows no words. Package english tells which a word has.
package grammar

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

// Third reports whether n is He, She, It or They.
func (n Nominative) Third() bool { return n >= He }

// Gender is the gender that the pronoun shows.
func (n Nominative) Gender() Gender {
	return [Nominatives]Gender{He: Masculine, She: Feminine, It: Neuter}[n]
}

// Number is the pronoun's grammatical number. "They" is plural in grammar even
// where it means one person.
func (n Nominative) Number() Number {
	return [Nominatives]Number{I: Singular, He: Singular, She: Singular, It: Singular, We: Plural, They: Plural}[n]
}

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

// Style is the titles that tell relatives apart. Nobody has two of them, as a rule:
// Mrs. Hale is not Miss Hale, and Master Hale is not Mr. Hale.
type Style uint8

// The styles, after the value for any other title or none.
const (
	NoStyle Style = iota
	Mister
	Master
	Knight
	Missus
	Miss
	Lady
	Saint
)

// Inseparable reports whether the title stays before a first name even among friends:
// Lady Anne is not the Anne of the same story.
func (s Style) Inseparable() bool { return s == Knight || s == Lady || s == Saint }
