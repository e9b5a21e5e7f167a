package scorer_test

import (
	"slices"
	"testing"

	"limeric/internal/coref/result"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

type unpruned struct{ *scorer.Network }

func (u unpruned) Begin(s scorer.Scheme) scorer.Scorer { return u.NewScorer(s) }

// pair is a mention, and where a candidate's last mention is.
type pair struct{ anaphor, earlier doc.Span }

type scored struct {
	lead   float32
	chosen bool
}

func scorePairs(t *testing.T, m *pipeline.Model, text string) map[pair]scored {
	pairs := map[pair]scored{}
	observe := func(c *shiftreduce.Choice, move int, _ *result.Passage) {
		for i, e := range c.Candidates {
			pairs[pair{c.Mention.Span, e.Last().Span}] = scored{
				c.Scores[1+i] - c.Scores[shiftreduce.Shift], move == 1+i,
			}
		}
	}
	if err := m.Resolve(t.Context(), &doc.Document{Text: text}, pipeline.Options{Observe: observe}); err != nil {
		t.Fatal(err)
	}
	return pairs
}

func TestGivenMentionsThatMustHaveAPartnerAreNotPruned(t *testing.T) {
	for scheme, want := range map[scorer.Scheme]bool{scorer.OntoNotes: true, scorer.Paired: false} {
		if _, prunes := modeltest.Fast(t).Weights.Begin(scheme).(shiftreduce.Pruner); prunes != want {
			t.Errorf("scheme %d: pruning is %v", scheme, prunes)
		}
	}
}

func TestPruningDropsOnlyUnlikelyCandidatesAndChangesNoScore(t *testing.T) {
	whole := *modeltest.Fast(t)
	whole.Weights = unpruned{whole.Weights.(*scorer.Network)}
	var dropped []float32
	for _, text := range modeltest.Examples(t) {
		kept := scorePairs(t, modeltest.Fast(t), text)
		for p, want := range scorePairs(t, &whole, text) {
			got, ok := kept[p]
			if !ok {
				dropped = append(dropped, want.lead)
			}
			if ok && got != want || !ok && want.chosen {
				t.Errorf("%q after %q: got %v, want %v",
					text[p.anaphor.Start:p.anaphor.End], text[p.earlier.Start:p.earlier.End], got, want)
			}
		}
	}
	if len(dropped) < 20 || slices.Max(dropped) > -1 {
		t.Errorf("the dropped candidates led shift by %v", dropped)
	}
}
