// Package mention finds the phrases of a text that may refer, and describes
// each so fully that no later stage needs its sentence.
package mention

import (
	"cmp"

	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// Kind is the form of a mention.
type Kind uint8

// The kinds.
const (
	Name Kind = iota
	Nominal
	Pronoun
	Kinds
)

// Mention is a phrase that may refer to an entity.
type Mention struct {
	doc.Span
	// HeadSpan is the syntactic head. Core is the mention without its
	// appositives, relative clauses and possessive marker.
	HeadSpan, Core doc.Span
	// Tail is the characters that follow Core. Any space between two words counts as one.
	Tail int
	// NameSpan has the words of NameWords, and Alias their title too. Both are empty
	// where there are none.
	NameSpan, Alias doc.Span
	// Index is the place in the queue. Like Sentence and Paragraph, it counts
	// from the start of the document.
	Index, Sentence, Paragraph int
	// BodyIndex and BodySentence count from after the titles above the text, and are 0 in those.
	BodyIndex, BodySentence int
	// Words, Head and Anchor are positions in the sentence. The last is annotate.Proposal's
	// with Config.Anchors, and else Head.
	Words        doc.Range
	Head, Anchor int
	// TreeHead is the head that the tree gives Words. It is Head, unless the mention was proposed.
	TreeHead int
	Kind     Kind

	Wording
	Attributes
	Syntax
	Extras
	Voice

	// Later is set on a third-person pronoun, with Config.LookAhead.
	Later []Later
	// Hint is the caller's, for a mention that the caller requires, or else the cast's, or nil.
	Hint *Hint
	// Signs is set on the "I" of a section that is a letter in quotation marks.
	Signs bool
	// Indicators are the signs of being a singleton that the mention shows.
	Indicators Indicators
	// Term is that of an abbreviation or a defined term, and of the phrase that it was given to.
	Term Term
	// Referring is the annotator's, for the head. Found is the probability of the proposal, or 1.
	Referring, Found float32
	// Subsumed marks an appositive that counts only as a part of its whole phrase.
	Subsumed bool
	// Refers tells that the annotator takes Head or TreeHead for the head of a mention.
	Refers bool
	// Places is what Config.Locator found, in a type of its own, or nil.
	Places any
}

// Landmark is a word in or beside a mention, as lexicalised features see it.
type Landmark struct {
	Text, Tag uint64
	Shape     uint8
}

// The landmarks of a mention.
const (
	HeadWord = iota
	FirstWord
	LastWord
	WordBefore
	WordAfter
	Landmarks
)

// Wording is what a mention says. Words are keys of their folded forms.
type Wording struct {
	// Exact is the key of the words as written. Relaxed ignores case,
	// punctuation and possessive markers. Stem is Relaxed of the core, less its
	// article.
	Exact, Relaxed, Stem uint64
	// HeadText is the folded lexical head, which in a name is the last word.
	HeadText  string
	HeadLemma uint64
	// AppositiveHead is the lemma of an appositive's head, or 0.
	AppositiveHead uint64
	// All is the words of Relaxed, and Content those of open classes.
	All, Content []uint64
	// Premodifiers are the content words before the head, and Proper the
	// words of names other than the head.
	Premodifiers, Proper []uint64
	// NameWords is the name that the mention or its appositive gives, without titles.
	NameWords []uint64
	// Inverted is set on a header's "Reed, Tom". AddressWords are those before the "@" of an address in mail.
	Inverted     bool
	AddressWords []uint64
	// Contrast is the key of the numbers and contrastive modifiers, or 0.
	Contrast uint64
	// Title is the key of an honorific, and FullName that of the title and
	// NameWords together. Each is 0 where there is none.
	Title, FullName uint64
	Personal        PersonalName
	// Acronym is the key of a word in capitals, and Initials those of the
	// acronyms that a longer name could have. They are 0 where there is none.
	Acronym  uint64
	Initials [2]uint64
	// Signature has a bit for each word of All, to rule out a match cheaply.
	Signature uint64
	Landmarks [Landmarks]Landmark
}

// Abbreviates reports whether w is an acronym of long.
func (w *Wording) Abbreviates(long *Wording) bool {
	return w.Acronym != 0 && (w.Acronym == long.Initials[0] || w.Acronym == long.Initials[1])
}

// Animacy is a set of Animate and Inanimate. The empty set is unknown.
type Animacy uint8

// The values of animacy.
const (
	Animate Animacy = 1 << iota
	Inanimate
)

// Genders is what each kind of evidence says of gender.
type Genders struct {
	// ShownGender is stated by a pronoun, a title or a word such as "sister".
	// NameGender is a guess from a first name, and UsageGender one from Bergsma
	// and Lin's counts, which know the stereotype of every occupation.
	ShownGender, NameGender, UsageGender grammar.Gender
}

// Gender is what the text shows, and only failing that a guess: a pronoun
// overrules a first name, and both overrule a stereotype.
func (g Genders) Gender() grammar.Gender { return cmp.Or(g.ShownGender, g.NameGender, g.UsageGender) }

// Attributes is what a mention tells of its referent.
type Attributes struct {
	Pronoun   grammar.Nominative
	Reflexive bool
	Genders
	Number     grammar.Number
	Animacy    Animacy
	Determiner grammar.Determiner
	// Type indexes doc.Types, and Certainty is annotate.Token's.
	Type      uint8
	Certainty float32
	// Conjuncts is 0 unless the mention is a coordination.
	Conjuncts int

	// The rest is the lexicon's knowledge of the head.
	Class      lexicon.Class
	Supersense uint8
	Senses     []lexicon.Synset
	Lineage    lexicon.Lineage
	Usage      lexicon.Usage
	Cluster    lexicon.Cluster
	FirstName  lexicon.FirstName
}

// Opaque reports whether m is "it", "they", "this" or "that", whose own sentence
// seldom tells what they stand for. The annotator knows their types by heart in the
// documents that trained it, and only guesses elsewhere, so no scorer may rely on them.
func (m *Mention) Opaque() bool { return m.Kind == Pronoun && m.Animacy != Animate }

// IndefiniteNominal reports whether m is one nominal with "a", "an" or "another".
func (m *Mention) IndefiniteNominal() bool {
	return m.Kind == Nominal && m.Determiner == grammar.Indefinite && m.Conjuncts == 0
}

// BarePlural reports whether m is a plural nominal with no determiner.
func (m *Mention) BarePlural() bool {
	return m.Kind == Nominal && m.Determiner == grammar.Bare && m.Number == grammar.Plural && m.Conjuncts == 0
}
