package scorer

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// leastSimilarity is that below which each kind of mention is almost never reduced with an entity that shares no
// key with it.
var leastSimilarity = [mention.Kinds]float32{mention.Name: -3, mention.Nominal: -2.5, mention.Pronoun: -4}

// pruningScorer is coarse-to-fine: the annotator's similarities, which cost a dot product, spare about half the pairs
// their features. Training does without it, and so sees every pair.
type pruningScorer struct{ *NetworkScorer }

// Prune implements shiftreduce.Pruner. The candidates that are left get the scores that they would have had.
func (s pruningScorer) Prune(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate {
	if !prunable(m) {
		return candidates
	}
	s.readyNext(s.Network)
	kept, agreeing := candidates[:0], uint8(0)
	for i := range candidates {
		if c := &candidates[i]; c.Keyed || s.similar(c, leastSimilarity[m.Kind]) {
			kept = append(kept, *c)
			kept[len(kept)-1].AgreeingPruned = agreeing
		} else if agreeing < feature.LastAgreementRank && feature.Compatible(m, c.Entity) {
			agreeing++
		}
	}
	return kept
}

// prunable leaves out the mentions that a rule may link, whatever their similarities.
func prunable(m *mention.Mention) bool {
	return (m.Personal.Key == 0 || m.Type != mention.TypePerson) && m.Pronoun != grammar.They && !m.Reflexive &&
		m.Speaks == 0 && m.Hears == 0 && m.Party == 0 && m.Term == 0 && m.Hint == nil
}

// similar compares the mention that will be scored next.
func (s pruningScorer) similar(c *forest.Candidate, least float32) bool {
	last, described := s.similarities(s.readyLinks, c.Entity)
	return last >= least || c.Described != nil && described >= least
}
