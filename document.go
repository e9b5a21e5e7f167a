package limeric

import (
	"slices"

	"limeric/internal/doc"
)

// Document is a text with its entities.
type Document struct {
	Text string
	// Entities are in order of first mention.
	Entities []Entity
	// Quotations and SplitAntecedents are in reading order.
	Quotations       []Quotation
	SplitAntecedents []SplitAntecedent
	// Chapters and Sections are those of a book, in order.
	Chapters []Chapter
	Sections []Section
	// Cast is what the text was resolved with. It is nil for a short one that has no chapters.
	Cast *Cast
	// Decisions needs Options.Explain. It has every mention that was considered, in
	// the order of their resolving.
	Decisions []Decision
	// Network needs Options.Network. It is ordered by source, and then by target.
	Network []Edge
}

// Span is the bytes [StartByte, EndByte) of a text.
type Span struct{ StartByte, EndByte int }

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
	// HintID is that of the caller's [EntityHint], or empty.
	HintID string
	// Aliases are the names that the text calls it by, the most frequent first.
	Aliases []Alias
	// Mentions are in order of their start, the longer first.
	Mentions []Mention
	// Profile needs Options.Profiles. It is ordered by role, the most frequent word first.
	Profile []ProfileWord
}

// Alias is a name with its title, and how many mentions have it.
type Alias struct {
	Name  string
	Count int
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
	// Text is the bytes of the span.
	Text string
	Span
	Kind Kind
	// Sentence is the index of the mention's sentence, from 0.
	Sentence int
	// Confidence is the probability that the mention belongs with the earlier
	// ones. It is 0 where there are none.
	Confidence float64
	// HeadSpan is the mention's head word. NameSpan is the proper name in it, without
	// titles, and is empty where there is none.
	HeadSpan, NameSpan Span
}

// Unreported stands for the index of an entity that is not among a document's, as
// one with a single mention seldom is.
const Unreported = -1

// Reference points at an entity.
type Reference struct {
	// Entity is an index in Document.Entities, or [Unreported]. In a stream it is an id.
	Entity int
	// Name is the entity's.
	Name string
	// Mention tells who is meant. It is empty where it lies in Options.Context.
	Mention Span
}

// Quotation is direct speech, with its marks.
type Quotation struct {
	Text string
	Span
	// Speaker and Addressee are nil where they are unknown.
	Speaker, Addressee *Reference
	// Confidence is the probability that Speaker is right. It is 0 where there is none.
	Confidence float64
}

// SplitAntecedent is a pronoun that means several entities which no one phrase
// names, as in "Ana met Leo. They talked."
type SplitAntecedent struct {
	Text string
	Span
	Members    []Reference
	Confidence float64
}

func newDocument(d *doc.Document) *Document {
	out := &Document{
		Text: d.Text, Entities: make([]Entity, len(d.Entities)), Quotations: each(d.Quotations, newQuotation),
		SplitAntecedents: each(d.Groups, newSplitAntecedent),
		Chapters:         each(d.Chapters, newChapter), Sections: each(d.Sections, newSection), Cast: newCast(d.Cast),
		Network: each(d.Network, func(e *doc.Edge) Edge { return Edge(*e) }),
	}
	if d.Decisions != nil {
		for decision := range d.Decisions {
			out.Decisions = append(out.Decisions, newDecision(&decision))
		}
	}
	for i, e := range d.Entities {
		out.Entities[i] = newEntity(&e)
		out.Entities[i].Mentions = each(e.Mentions, func(m *doc.Mention) Mention { return newMention(m, d.Slice(m.Span)) })
	}
	return out
}

func newEntity(e *doc.Entity) Entity {
	out := Entity{
		Name: e.Name, Type: e.Type, Gender: e.Gender, Number: e.Number,
		Aliases: each(e.Aliases, func(a *doc.Alias) Alias { return Alias(*a) }),
		Profile: each(e.Profile, newProfileWord),
	}
	if e.Hint != nil {
		out.HintID = e.Hint.ID
	}
	return out
}

func newSpan(s doc.Span) Span { return Span{s.Start, s.End} }

func (s Span) internal() doc.Span { return doc.Span{Start: s.StartByte, End: s.EndByte} }

func newMention(m *doc.Mention, text string) Mention {
	return Mention{text, newSpan(m.Span), Kind(m.Kind), m.Sentence, m.Confidence, newSpan(m.Head), newSpan(m.Name)}
}

func newReference(r *doc.Reference) *Reference {
	if r == nil {
		return nil
	}
	return &Reference{r.Entity, r.Name, newSpan(r.Span)}
}

func newQuotation(q *doc.Quotation) Quotation {
	return Quotation{q.Text, newSpan(q.Span), newReference(q.Speaker), newReference(q.Addressee), q.Confidence}
}

func newSplitAntecedent(g *doc.Group) SplitAntecedent {
	return SplitAntecedent{
		g.Text, newSpan(g.Span), each(g.Members, func(r *doc.Reference) Reference { return *newReference(r) }), g.Confidence,
	}
}

// each converts a list, and leaves an empty one nil.
func each[T, U any](items []T, convert func(*T) U) (out []U) {
	out = slices.Grow(out, len(items))
	for i := range items {
		out = append(out, convert(&items[i]))
	}
	return out
}
