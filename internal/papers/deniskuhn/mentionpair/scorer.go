package mentionpair

import (
	"math"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// passedOver is the score of an entity that the linking rule did not choose. It is
// so low that the probability of the move that was chosen is just its pair's.
const passedOver = -30

// Scorer links the mentions of one document.
type Scorer struct {
	*Model
	// Antecedent is what the mention last scored was linked to, or nil.
	Antecedent *mention.Mention

	reader Reader
	// window is the candidates' mentions by their distance from the anaphor, and
	// best each candidate's likeliest mention of those that were tried.
	window []earlier
	best   []*mention.Mention
	scores []float32
	// Most features read only one mention, with the distances and the anaphor's type.
	// Those seldom change from one pair to the next, so each mention keeps its last sum.
	ofAnaphor     partialSum
	ofAntecedents [][len(anaphorTypes)]partialSum
}

type earlier struct {
	*mention.Mention
	move int
}

type partialSum struct {
	// sentences is its bin plus one, so that the zero value holds nothing.
	sentences, mentions uint8
	sum                 float32
}

// stale makes s stand for the distances of p, and reports whether it stood for others.
func (s *partialSum) stale(p *Pair) bool {
	sentences, mentions := uint8(p.sentences+1), uint8(p.mentions)
	stale := s.sentences != sentences || s.mentions != mentions
	s.sentences, s.mentions = sentences, mentions
	return stale
}

// NewScorer is Begin for a study, which also asks for the antecedents.
func (m *Model) NewScorer() *Scorer { return &Scorer{Model: m} }

func (s *Scorer) logOdds(antecedent *mention.Mention) float32 {
	p := s.reader.With(antecedent)
	if s.ofAnaphor.stale(p) {
		s.ofAnaphor.sum = s.sum(0, p) + s.sum(ofAnaphor, p)
	}
	own := &s.ofAntecedents[antecedent.Index][p.anaphorType]
	if own.stale(p) {
		own.sum = s.sum(ofAntecedent, p)
	}
	return s.ofAnaphor.sum + own.sum + s.sum(ofBoth, p)
}

// Score implements shiftreduce.Scorer. It goes back through the mentions of the
// candidates, until one is more likely than not to be the antecedent.
func (s *Scorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.reader.Next(m)
	s.gather(m, candidates)
	for move := range scores {
		scores[move] = passedOver
	}
	scores[shiftreduce.Shift], s.scores, s.Antecedent = 0, scores, nil
	chosen := shiftreduce.Shift
	for _, e := range s.window {
		if e.Mention == nil {
			continue
		}
		odds := s.logOdds(e.Mention)
		if odds > scores[chosen] {
			chosen, s.Antecedent = e.move, e.Mention
		} else if odds == 0 {
			odds = -math.SmallestNonzeroFloat32 // The loop gives a tie to the reduction.
		}
		if s.best[e.move] == nil || odds > scores[e.move] {
			scores[e.move], s.best[e.move] = odds, e.Mention
		}
		if s.Antecedent != nil && !s.BestFirst {
			break
		}
	}
	for move := 1; s.Antecedent != nil && move < len(scores); move++ {
		if move != chosen {
			scores[move] = passedOver
		}
	}
}

// gather lays the candidates' mentions out in the window.
func (s *Scorer) gather(m *mention.Mention, candidates []forest.Candidate) {
	size := m.Index
	if s.Window > 0 {
		size = min(size, s.Window)
	}
	s.window, s.best, s.ofAnaphor = kernel.Resize(s.window, size), kernel.Resize(s.best, 1+len(candidates)), partialSum{}
	clear(s.window)
	clear(s.best)
	for len(s.ofAntecedents) <= m.Index {
		s.ofAntecedents = append(s.ofAntecedents, [len(anaphorTypes)]partialSum{})
	}
	// The candidates come by their last mention, so no more of them than that reach the window.
	for i, c := range candidates[:min(len(candidates), size)] {
		for _, e := range slices.Backward(c.Mentions) {
			distance := m.Index - e.Index - 1
			if distance >= size {
				break
			}
			s.window[distance] = earlier{e, 1 + i}
		}
	}
}

// Observe implements shiftreduce.Scorer. A pair knows nothing of entities.
func (*Scorer) Observe(*forest.Entity) {}

// Explain implements scorer.Explainer, for the likeliest pair that the move's entity offers.
func (s *Scorer) Explain(_ *mention.Mention, candidates []forest.Candidate, move int) []doc.Reason {
	if move == shiftreduce.Shift {
		return nil // It is what remains where no pair is likely.
	}
	antecedent := s.best[move]
	if antecedent == nil {
		antecedent = candidates[move-1].Last()
	}
	var reasons []doc.Reason
	p, rest := s.reader.With(antecedent), float64(s.scores[move])
	for _, f := range slices.Concat(s.Set.byScope[:]...) {
		if weight := float64(s.weight(f, p)); weight != 0 {
			reasons, rest = append(reasons, doc.Reason{Feature: f.name, Text: f.say(p), Weight: weight}), rest-weight
		}
	}
	if s.scores[move] != passedOver {
		return reasons
	}
	why := "a closer mention was likely enough, or another was likelier"
	if s.Antecedent == nil {
		why = "it is further back than the model looks"
	}
	return append(reasons, doc.Reason{Feature: "linking", Text: why, Weight: rest})
}
