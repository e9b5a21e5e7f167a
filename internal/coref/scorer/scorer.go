// Package scorer holds the trained models that score shift and reduce: a small
// network over features, and that network with an encoder's similarities.
//
// A model is immutable and serves many documents at once. Its scores are the same
// on every processor.
package scorer

import (
	"limeric/internal/base/arena"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// Prefix starts the name of every section of a scorer.
const Prefix = "scorer/"

// Model is a trained scorer.
type Model interface {
	// Begin returns the scorer of one document. A model that knows one scheme follows that.
	Begin(Scheme) Scorer
}

// Scorer scores the mentions of one document.
type Scorer interface {
	// Read is given the queue of one or more passages at a time, whose mentions are then all scored, in order.
	Read(queue []*mention.Mention, passage Passage)
	shiftreduce.Scorer
}

// Borrower is a Scorer that can keep what it knows of entities in borrowed memory.
type Borrower interface {
	// Borrow is called before Read.
	Borrow(*arena.Lease)
}

// Passage is annotated sentences, of which the first has that number in its document.
type Passage struct {
	Sentences []annotate.Sentence
	First     int
}

// Of returns the sentence of one of the passage's mentions.
func (p Passage) Of(m *mention.Mention) *annotate.Sentence { return &p.Sentences[m.Sentence-p.First] }

// Contexts returns the annotator's view of the anchor of each mention.
func (p Passage) Contexts(queue []*mention.Mention) [][]int8 {
	contexts := make([][]int8, len(queue))
	for i, m := range queue {
		contexts[i] = p.Of(m).Tokens[m.Anchor].Context
	}
	return contexts
}

// Explainer is a shiftreduce.Scorer that can say what went into its scores.
type Explainer interface {
	// Explain returns each feature's part in the lead of a reduction over shift, in any
	// order. For shift itself it returns what the mention alone says for that. It is
	// called after Score, with the same arguments, and before Observe. The result lasts
	// until the next Score.
	Explain(m *mention.Mention, candidates []forest.Candidate, move int) []doc.Reason
}
