package scorer

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/kernel"
)

// SecondScorer adds the scores of a SimilarityNetwork's Second to its own. A large encoder comes to know
// its training documents by heart, so its scorer learns to trust it too far. The second network has
// only the words and the grammar to go by, and errs elsewhere.
//
// A nil one adds nothing.
type SecondScorer struct {
	scorer  *NetworkScorer
	weights [mention.Kinds]float32
	// added is what each move of the last Add gained.
	added []float32
}

// NewSecondScorer returns nil where the network has no Second.
func (n *SimilarityNetwork) NewSecondScorer() *SecondScorer {
	if n.Second == nil {
		return nil
	}
	s := n.Second.NewScorer(OntoNotes)
	s.offset = 2 * n.Width
	return &SecondScorer{scorer: s, weights: n.SecondWeights}
}

// Read is as Scorer's.
func (s *SecondScorer) Read(queue []*mention.Mention, passage Passage) {
	if s != nil {
		s.scorer.Read(queue, passage)
	}
}

// Add must be called for each mention of the queue, also where it has no candidates.
func (s *SecondScorer) Add(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	if s == nil {
		return
	}
	s.added = kernel.Resize(s.added, len(scores))
	s.scorer.Score(s.added, m, candidates)
	for move := range scores {
		s.added[move] = float32(s.added[move] * s.weights[m.Kind])
		scores[move] += s.added[move]
	}
}

// Observe is as Scorer's.
func (s *SecondScorer) Observe(e *forest.Entity) {
	if s != nil {
		s.scorer.Observe(e)
	}
}

// lead is what the last Add gave a reduction beyond shift.
func (s *SecondScorer) lead(move int) float32 { return s.added[move] - s.added[shiftreduce.Shift] }
