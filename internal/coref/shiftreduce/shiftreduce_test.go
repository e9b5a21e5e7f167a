package shiftreduce_test

import (
	"math"
	"slices"
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
)

// eager reduces with the shallowest candidate that there is.
type eager struct{ observed []int }

func (*eager) Score(scores []float32, _ *mention.Mention, _ []forest.Candidate) { clear(scores) }
func (s *eager) Observe(e *forest.Entity) {
	s.observed = append(s.observed, e.ID)
}

func entities(t *testing.T, config shiftreduce.Config, sentences ...string) []int {
	t.Helper()
	s := &eager{}
	machine := shiftreduce.New(config, s)
	for _, m := range modeltest.Extract(t, modeltest.Parsed(t, sentences...), mention.Config{}).Mentions {
		machine.Apply(machine.Classify(m).Best())
	}
	return s.observed
}

func TestConstraintsAreASetting(t *testing.T) {
	const sentence = "Ivo/NNP/2/nsubj saw/VBD/0/root him/PRP/2/obj"
	if got := entities(t, shiftreduce.Config{Constraints: true}, sentence); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("with constraints: %v", got)
	}
	if got := entities(t, shiftreduce.Config{}, sentence); !slices.Equal(got, []int{0, 0}) {
		t.Errorf("without: %v", got)
	}
}

// reluctant always prefers to shift.
type reluctant struct{ eager }

func (*reluctant) Score(scores []float32, _ *mention.Mention, _ []forest.Candidate) {
	clear(scores)
	scores[shiftreduce.Shift] = 50
}

func TestRequiredReductionBeatsTheScorer(t *testing.T) {
	s := &reluctant{}
	machine := shiftreduce.New(shiftreduce.Config{Constraints: true}, s)
	for _, m := range modeltest.Extract(t, &doc.Document{Text: "Nadia Roth sang. Omar left. Nadia Roth bowed."},
		mention.Config{}).Mentions {
		machine.Apply(machine.Classify(m).Best())
	}
	if !slices.Equal(s.observed, []int{0, 1, 0}) {
		t.Errorf("got %v", s.observed)
	}
}

func TestBest(t *testing.T) {
	for want, scores := range [][]float32{{2, 1, 1}, {1, 1, 1}, {0, 1, 3, 3}} {
		if got := (&shiftreduce.Choice{Scores: scores}).Best(); got != want {
			t.Errorf("%v: got %d, want %d", scores, got, want)
		}
	}
}

func TestProbability(t *testing.T) {
	c := shiftreduce.Choice{Scores: []float32{5, 5 + float32(math.Log(3)), -100}}
	if got := c.Probability(1); math.Abs(got-0.75) > 1e-6 {
		t.Errorf("got %v", got)
	}
}
