// Package scorer holds the trained models that score shift and reduce: the
// thesis's linear one, and a small network over the same kind of features.
//
// A model is immutable and serves many documents at once. Its scores are the same
// on every processor.
package scorer

import "limeric/internal/shiftreduce"

// Prefix starts the name of every section of a scorer.
const Prefix = "scorer/"

// Model is a trained scorer.
type Model interface {
	// Begin returns the scorer of one document. A model that knows one scheme follows that.
	Begin(Scheme) shiftreduce.Scorer
}
