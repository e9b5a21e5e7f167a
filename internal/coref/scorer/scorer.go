// Package scorer holds the trained models that score shift and reduce: the
// thesis's linear one, and a small network over the same kind of features.
//
// A model is immutable and serves many documents at once. Its scores are the same
// on every processor.
package scorer

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
)

// Prefix starts the name of every section of a scorer.
const Prefix = "scorer/"

// Model is a trained scorer.
type Model interface {
	// Begin returns the scorer of one document. A model that knows one scheme follows that.
	Begin(Scheme) shiftreduce.Scorer
}

// Explainer is a shiftreduce.Scorer that can say what went into its scores.
type Explainer interface {
	// Explain returns each feature's part in the lead of a reduction over shift, in any
	// order. For shift itself it returns what the mention alone says for that. It is
	// called after Score, with the same arguments, and before Observe.
	Explain(m *mention.Mention, candidates []forest.Candidate, move int) []doc.Reason
}
