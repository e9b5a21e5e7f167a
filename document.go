package limeric

import "limeric/internal/doc"

// Document is a text with its entities.
type Document struct {
	Text string
	// Entities are in order of first mention.
	Entities []Entity
}

// Entity is a person or thing, with the words that refer to it.
type Entity struct {
	// Name is the best mention, without its appositives and relative clauses. It
	// is empty where there are only pronouns.
	Name string
	// Type is "abstract", "animal", "event", "object", "organization", "person",
	// "place", "plant", "substance" or "time".
	Type string
	// Gender is "masculine", "feminine" or "neuter", and Number "singular" or
	// "plural". Each is empty unless the text shows it: a first name does not.
	Gender, Number string
	// Mentions are in order of their start, the longer first.
	Mentions []Mention
}

// Kind is the form of a mention.
type Kind string

// The kinds of mention.
const (
	KindName    Kind = "name"    // "Priya Nair"
	KindNominal Kind = "nominal" // "the engineer"
	KindPronoun Kind = "pronoun" // "her"
)

// Mention is one reference to an entity. No two entities have the same mention,
// but one mention may lie inside another.
type Mention struct {
	// Text is the bytes [StartByte, EndByte) of the document's text.
	Text               string
	StartByte, EndByte int
	Kind               Kind
	// Sentence is the index of the mention's sentence, from 0.
	Sentence int
	// Confidence is the probability that the mention belongs with the earlier
	// ones. It is 0 where there are none.
	Confidence float64
}

func newDocument(d *doc.Document) *Document {
	out := &Document{Text: d.Text, Entities: make([]Entity, len(d.Entities))}
	for i, e := range d.Entities {
		mentions := make([]Mention, len(e.Mentions))
		for j, m := range e.Mentions {
			mentions[j] = Mention{d.Slice(m.Span), m.Start, m.End, Kind(m.Kind), m.Sentence, m.Confidence}
		}
		out.Entities[i] = Entity{e.Name, e.Type, e.Gender, e.Number, mentions}
	}
	return out
}
