// Package speaker decides who speaks each quotation, and to whom, once the mentions around it have
// their entities.
//
// A conditional random field chooses among the people in the scene for each turn, so
// that a tag bears on the turns before it as well as on those after. The guesses of package quote
// are among its features. It reads a bounded number of passages ahead, keeps a bounded number behind,
// and gives the same answer on every processor.
package speaker

import (
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/quote"
)

// Party is an entity, with the mention that tells who is meant. The zero value is nobody.
type Party struct {
	Known  bool
	Entity int
	doc.Span
	// Account is the caller's.
	Account any
}

// Traits is what is known of an entity.
type Traits struct {
	// Named says that it has a name, and Described that it has a name or a description.
	Named, Described, Narrates, Person, Plural bool
	Gender                                     grammar.Gender
	Size                                       int32
}

// Mention is one of someone who may speak.
type Mention struct {
	Party
	// Traits are the entity's, with this mention.
	Traits   Traits
	Position quote.Position
	// Voice is that in which it is uttered.
	Voice mention.VoiceID
	// Word is the key of the name, or else of the head.
	Word    uint64
	Kind    mention.Kind
	Role    mention.Role
	Pronoun grammar.Nominative
	// Gender is what the mention itself shows.
	Gender grammar.Gender
	// Embedded is set in a subordinate clause, and Calls on a vocative.
	Embedded, Calls bool
	// Says is set on the subject of a verb of speech, and Revealed where it names the speaker of the turn before.
	Says, Revealed bool
	// Epithet is as mention.Mention has it.
	Epithet bool
}

// Quotation is direct speech, with what the rules make of it.
type Quotation struct {
	mention.Quotation
	Text string
	// Cued is the mention at Speaker, and Guess and GuessedAddressee the parties by all the rules.
	Cued                    Mention
	Guess, GuessedAddressee Party
	// Self is the entity of its first "I", if that has a name or a hint. Hinted tells that a hint gives it.
	Self   Party
	Hinted bool
}

// Merge says that one entity has absorbed another.
type Merge struct{ Into, From int }

// Passage is a paragraph, or part of a long one.
type Passage struct {
	Sentences doc.Range
	// Mentions and Quotations are in reading order. The Merges come after the Mentions.
	Mentions   []Mention
	Quotations []Quotation
	Merges     []Merge
}

// Attribution is the answer for a quotation.
type Attribution struct {
	Quotation          *Quotation
	Speaker, Addressee Party
	// Confidence is the probability that Speaker is right.
	Confidence float64
	// Settled tells that Addressee is likelier to be right than the resolver's link of a "you".
	Settled bool
}

// Model is immutable, and safe for concurrent use.
type Model interface{ Begin() Attributor }

// Attributor follows one document. It answers every quotation once, in reading order.
type Attributor interface {
	// Read takes the next passage, and returns the answers that it settles. It keeps the
	// passage's Quotations, but not its other slices.
	Read(Passage) []Attribution
	// Flush returns all the answers that are still due.
	Flush() []Attribution
}

// Rules is the Model that goes by the guesses of package quote alone. It reads nothing ahead.
type Rules struct{}

// Begin implements Model.
func (r Rules) Begin() Attributor { return r }

// Read implements Attributor.
func (Rules) Read(p Passage) (answers []Attribution) {
	for i := range p.Quotations {
		answers = append(answers, byRule(&p.Quotations[i]))
	}
	return answers
}

// Flush implements Attributor.
func (Rules) Flush() []Attribution { return nil }

// The chances that a speaker is right, which allow for the resolver's mistakes.
const (
	// ceiling is that of one whom a tag names, and the most that a model gives.
	ceiling = 0.95
	// byOtherTag is that of the rules' choice for a pronoun or a description, and byNoTag that of the rest.
	byOtherTag, byNoTag = 0.6, 0.5
)

func byRule(q *Quotation) Attribution {
	a := Attribution{Quotation: q, Speaker: q.Guess, Addressee: q.GuessedAddressee, Confidence: byNoTag}
	if q.Tagged || q.Cue == quote.Continuation {
		a.Confidence = byOtherTag
		if q.Cued.Known && q.Cued.Entity == q.Guess.Entity && (q.Cued.Kind == mention.Name || q.Cued.Pronoun == grammar.I) {
			a.Confidence = ceiling
		}
	}
	return a
}
