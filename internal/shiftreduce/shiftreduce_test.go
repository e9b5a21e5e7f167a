package shiftreduce_test

import (
	"math"
	"slices"
	"testing"

	"limeric/internal/forest"
	"limeric/internal/mention"
	"limeric/internal/modeltest"
	"limeric/internal/shiftreduce"
)

// eager reduces with the shallowest candidate that there is.
type eager struct{ observed []int }

func (*eager) Score(scores []float32, _ *mention.Mention, _ []forest.Candidate) { clear(scores) }
func (s *eager) Observe(e *forest.Entity)                                       { s.observed = append(s.observed, e.ID) }

func entities(t *testing.T, config shiftreduce.Config, sentences ...string) []int {
	t.Helper()
	s := &eager{}
	machine := shiftreduce.New(config, s)
	for _, m := range modeltest.Extract(t, modeltest.Parsed(t, sentences...), mention.Config{}).Mentions {
		machine.Apply(machine.Classify(m).Best())
	}
	return s.observed
}

func TestConstraints(t *testing.T) {
	for _, c := range []struct {
		sentence string
		want     []int
	}{
		{"Ivo/NNP/2/nsubj saw/VBD/0/root him/PRP/2/obj", []int{0, 1}},
		{"Ivo/NNP/2/nsubj saw/VBD/0/root himself/PRP/2/obj", []int{0, 0}},
		{"Ivo/NNP/2/nsubj looked/VBD/0/root behind/IN/4/case him/PRP/2/obl", []int{0, 0}},
		{"She/PRP/2/nsubj knows/VBZ/0/root he/PRP/4/nsubj left/VBD/2/ccomp", []int{0, 1}},
		{"Mary/NNP/2/nsubj knows/VBZ/0/root he/PRP/4/nsubj left/VBD/2/ccomp", []int{0, 0}},
		{"Mrs./NNP/2/nmod:desc Hale/NNP/3/nsubj knows/VBZ/0/root he/PRP/5/nsubj left/VBD/3/ccomp", []int{0, 1}},
		{"the/DT/2/det head/NN/0/root of/IN/5/case the/DT/5/det school/NN/2/nmod", []int{0, 1}},
	} {
		if got := entities(t, shiftreduce.Config{Constraints: true}, c.sentence); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.sentence, got, c.want)
		}
		if got := entities(t, shiftreduce.Config{}, c.sentence); !slices.Equal(got, []int{0, 0}) {
			t.Errorf("%s: without constraints, got %v", c.sentence, got)
		}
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
