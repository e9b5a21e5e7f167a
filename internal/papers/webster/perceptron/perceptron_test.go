package perceptron

import (
	"math"
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/papers/webster"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/example"
)

func TestAlgorithm3(t *testing.T) {
	for _, c := range []struct {
		gold, predicted             int
		goldShifts, predictedShifts bool
		up, down                    float32
	}{{30, 50, false, false, 0.025, 0.025}, {60, 20, false, true, 0.025, 0.075}, {20, 60, true, false, 0.075, 0.025}} {
		up, down := miraSteps(2, c.gold, c.predicted, c.goldShifts, c.predictedShifts)
		if math.Abs(float64(up-c.up))+math.Abs(float64(down-c.down)) > 1e-6 {
			t.Errorf("%+v: got %v and %v", c, up, down)
		}
	}
}

func TestPerceptronAveragesItsWeights(t *testing.T) {
	// The second mention, in the second of three decisions, is the only one to learn from.
	j := traintest.Job(t, thesis4())
	j.Corpora[0].Documents = []*doc.Document{
		traintest.Marked("{0:Ana} sang. {0:She} left."), traintest.Marked("{0:Ana} sang."),
	}
	tr := traintest.Trainer(t, j)
	l, err := Method{}.Begin(t.Context(), tr)
	if err != nil {
		t.Fatal(err)
	}
	p := l.(*perceptron)
	for tr.Random(0, 0).Perm(2)[0] != 0 {
		tr.Seed++
	}
	if err := p.Epoch(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	last := slices.Max(p.model.Weights)
	if averaged := slices.Max(p.averaged()); last <= 0 || math.Abs(float64(averaged/last)-2.0/3) > 1e-5 {
		t.Errorf("a weight of %v for two decisions in three averages %v", last, averaged)
	}
}

func TestLifespanTellsSingletons(t *testing.T) {
	tr := traintest.Trainer(t, traintest.Job(t, thesis4()))
	var examples []*example.Example
	for _, d := range traintest.Stories("Ana", "Omar", "Wen") {
		examples = append(examples, tr.Prepare(t.Context(), nil, d, false))
	}
	lifespan := fitLifespan(examples)
	set, _ := webster.Select([]string{"pair.lifespan"})
	of := func(i int) int {
		p := webster.Pair{Lifespan: &lifespan}
		p.Start(examples[0].Queue[i])
		return set.Pair[0].WithModel(&p) - set.Pair[0].Values/2
	}
	if name, friend := of(0), of(len(examples[0].Queue)-1); name >= 0 || friend <= 0 {
		t.Errorf(`"Ana" scores %d, and "a friend" %d`, name, friend)
	}
}
