package boosting

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"limeric/internal/nn/boost"
	"limeric/internal/nn/modelfile"
)

// draw gives examples that are right with a chance that depends on two features.
func draw(chance func(a, b float32) float64) (examples []Example) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10000 {
		a, b := random.Float32(), random.Float32()
		examples = append(examples, Example{[]float32{a, b}, random.Float64() < chance(a, b), 1})
	}
	return examples
}

func untrained() *boost.Classifier {
	return &boost.Classifier{Features: []string{"a", "b"}, Weights: make([]float32, 2)}
}

func checkChances(t *testing.T, c *boost.Classifier, chance func(a, b float32) float64) {
	t.Helper()
	for _, x := range [][]float32{{0.2, 0.2}, {0.2, 0.8}, {0.8, 0.2}, {0.8, 0.8}} {
		if got, want := boost.Logistic(c.LogOdds(x)), chance(x[0], x[1]); math.Abs(got-want) > 0.07 {
			t.Errorf("at %v got %.2f, want %.2f", x, got, want)
		}
	}
}

func TestTreesLearnAnInteractionAndSurviveAFile(t *testing.T) {
	chance := func(a, b float32) float64 {
		if a > 0.5 == (b > 0.5) {
			return 0.9
		}
		return 0.2
	}
	c, sections := untrained(), modelfile.Sections{}
	Config{Trees: 60, LearningRate: 0.1, Penalty: 20, FeatureShare: 1}.Grow(c, draw(chance))
	c.Store(sections, "part/")
	r := &modelfile.Reader{Sections: sections}
	if c = boost.Open(r, "part/"); r.Err != nil {
		t.Fatal(r.Err)
	}
	checkChances(t, c, chance)

	if boost.Open(r, "other/") != nil || r.Err != nil {
		t.Errorf("an absent classifier gave %v", r.Err)
	}
	sections["part/splits"][0] = 2
	if boost.Open(r, "part/"); !errors.Is(r.Err, modelfile.ErrDamaged) {
		t.Errorf("a split on no feature gave %v", r.Err)
	}
}

func TestCalibrateMendsScaleAndBias(t *testing.T) {
	chance := func(a, b float32) float64 { return boost.Logistic(float64(3*a - 2*b)) }
	c := untrained()
	c.Weights[0], c.Bias = 9, 1
	Calibrate(c, draw(chance), []int{1}, 1)
	checkChances(t, c, chance)
}
