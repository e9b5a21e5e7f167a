package classifier

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"limeric/internal/nn/mlp"
	"limeric/internal/nn/modelfile"
)

var names = []string{"a", "b"}

// draw gives examples that are right with a chance that depends on two features, each 0 or 100.
func draw(chances [2][2]float64) (examples []Example) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 8000 {
		a, b := random.IntN(2), random.IntN(2)
		examples = append(examples, Example{[]float32{float32(100 * a), float32(100 * b)}, random.Float64() < chances[a][b]})
	}
	return examples
}

func checkChances(t *testing.T, c *mlp.Classifier, chances [2][2]float64) {
	t.Helper()
	for a, row := range chances {
		for b, want := range row {
			if got := c.Probability([]float32{float32(100 * a), float32(100 * b)}); math.Abs(got-want) > 0.05 {
				t.Errorf("at %d and %d got %.2f, want %.2f", a, b, got, want)
			}
		}
	}
}

func TestAnInteractionIsLearnedAndSurvivesAFile(t *testing.T) {
	chances, sections := [2][2]float64{{0.9, 0.2}, {0.2, 0.9}}, modelfile.Sections{}
	Train(names, draw(chances), 1).Store(sections, "part/")
	r := &modelfile.Reader{Sections: sections}
	c := mlp.Open(r, "part/")
	if r.Err != nil {
		t.Fatal(r.Err)
	}
	checkChances(t, c, chances)

	if mlp.Open(r, "other/") != nil || r.Err != nil {
		t.Errorf("an absent classifier gave %v", r.Err)
	}
	sections["part/weights"] = sections["part/weights"][4:]
	if mlp.Open(r, "part/"); !errors.Is(r.Err, modelfile.ErrDamaged) {
		t.Errorf("too few weights gave %v", r.Err)
	}
}

func TestCalibrateMendsScaleAndBias(t *testing.T) {
	c := Train(names, draw([2][2]float64{{0.1, 0.1}, {0.9, 0.9}}), 1)
	chances := [2][2]float64{{0.5, 0.73}, {0.73, 0.88}}
	Calibrate(c, draw(chances), []int{1}, 1)
	checkChances(t, c, chances)
}

func TestContinueMovesAsFarAsThePriorLets(t *testing.T) {
	before, after := [2][2]float64{{0.2, 0.2}, {0.8, 0.8}}, [2][2]float64{{0.2, 0.8}, {0.2, 0.8}}
	c := Train(names, draw(before), 1)
	Continue(c, draw(after), 1e6)
	checkChances(t, c, before)
	Continue(c, draw(after), 1)
	checkChances(t, c, after)
}
