package doc

// Unreported is the index of an entity that is not among a document's Entities,
// as one with a single mention seldom is.
const Unreported = -1

// Reference points at an entity from outside it.
type Reference struct {
	// Span is the mention that tells who is meant. It is empty where that lies in
	// the context.
	Span
	// Entity is an index in Document.Entities, or Unreported.
	Entity int
	// Name is the entity's, and is empty where it has none.
	Name string
}

// Quotation is direct speech, with its marks.
type Quotation struct {
	Span
	Text string
	// Speaker and Addressee are nil where they are unknown.
	Speaker, Addressee *Reference
	// Confidence is the probability that Speaker is right, and is 0 where there is none.
	Confidence float64
}

// Group is a plural pronoun that means several entities which no one phrase
// names, as in "Ana met Leo. They talked."
type Group struct {
	Span
	Text    string
	Members []Reference
	// Confidence is the probability that the pronoun means just these.
	Confidence float64
}
