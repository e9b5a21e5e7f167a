package scorer

import (
	"math"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// leastSimilarity is that below which each kind of mention is almost never reduced with an entity that is only
// recent, and with one that shares a key with it.
var leastSimilarity = [mention.Kinds]struct{ recent, keyed float32 }{
	mention.Name: {-2, never}, mention.Nominal: {-2, -6}, mention.Pronoun: {-4, never},
}

const never = -math.MaxFloat32

// pruningScorer is coarse-to-fine: the annotator's similarities, which cost a dot product, spare about half the pairs
// their features. Training does without it, and so sees every pair.
type pruningScorer struct{ *NetworkScorer }

// Prune implements shiftreduce.Pruner. The pruned still count towards the ranks of those that are left.
func (s pruningScorer) Prune(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate {
	if !prunable(m) {
		return candidates
	}
	s.readyNext(s.Network)
	kept, pruned := candidates[:0], forest.Rivals{}
	for i := range candidates {
		c, least := &candidates[i], leastSimilarity[m.Kind].recent
		if c.Keyed {
			least = leastSimilarity[m.Kind].keyed
		}
		if least == never || s.similar(c, least) {
			kept = append(kept, *c)
			kept[len(kept)-1].Pruned = pruned
		} else {
			feature.CountRival(&pruned, m, c.Entity)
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
