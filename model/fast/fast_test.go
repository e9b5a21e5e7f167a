package fast_test

import (
	"slices"
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/train/annotator"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/network"
	"limeric/model/fast"
)

func TestSize(t *testing.T) {
	if size := len(fast.Bytes()); size > 25e6 {
		t.Errorf("%d bytes", size)
	}
}

func TestDesignIsTheDefaultPreset(t *testing.T) {
	recipe, m := network.Fast(), modeltest.Fast(t)
	if !slices.Equal(m.Features, recipe.Features) || m.Candidates != recipe.Candidates || m.Mentions != recipe.Mentions ||
		m.Coarse != recipe.Coarse {
		t.Errorf("the model has %+v, and the preset %+v", m.Design, recipe.Design)
	}
}

func dev(t *testing.T, from func(corpus.Folder, corpus.Split) ([]*doc.Document, error)) []*doc.Document {
	t.Helper()
	docs, err := from(corpus.Folder(corpustest.Path(t)), corpus.Dev)
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

// The floors are on dev, so that no change is chosen on test. Each is over a point below the model's
// score, where another seed moves that by about 0.3.

func TestAnnotatorAccuracy(t *testing.T) {
	a := modeltest.Fast(t).Annotator.Coarse()
	for _, c := range []struct {
		name  string
		from  func(corpus.Folder, corpus.Split) ([]*doc.Document, error)
		floor float64
	}{{"GUM", corpus.Folder.GUM, 86.5}, {"EWT", corpus.Folder.EWT, 86}} {
		got := annotator.Evaluate(a, dev(t, c.from)).LAS
		if t.Logf("%s dev: LAS %.2f", c.name, got); !(got >= c.floor) {
			t.Errorf("%s: under the floor of %v", c.name, c.floor)
		}
	}
}

func TestResolverAccuracy(t *testing.T) {
	docs := dev(t, corpus.Folder.OntoGUM)
	for _, c := range []struct {
		name      string
		condition evaluation.Condition
		floor     float64
	}{
		{"plain text", evaluation.PlainText, 61.5},
		{"given words", evaluation.GivenWords, 62},
		{"gold trees", evaluation.GivenLayers, 65.5},
	} {
		tally, err := evaluation.Evaluation{Condition: c.condition}.Run(t.Context(), modeltest.Fast(t), docs)
		if err != nil {
			t.Fatal(err)
		}
		if t.Logf("OntoGUM dev, %s: CoNLL F1 %.2f", c.name, tally.CoNLL()); !(tally.CoNLL() >= c.floor) {
			t.Errorf("%s: under the floor of %v", c.name, c.floor)
		}
	}
}

// The curves are fitted to dev, so this tells whether they still fit the model and the rules.
func TestCalibration(t *testing.T) {
	keys, e := dev(t, corpus.Folder.OntoGUM), evaluation.Evaluation{Condition: evaluation.PlainText}
	responses, err := e.Responses(t.Context(), modeltest.Fast(t), keys)
	if err != nil {
		t.Fatal(err)
	}
	got := evaluation.CalibrationError(keys, responses)
	if t.Logf("OntoGUM dev, plain text: expected calibration error %.3f", got); !(got <= 0.04) {
		t.Error("over 0.04")
	}
}

func TestGAPAccuracy(t *testing.T) {
	got, err := evaluation.Evaluation{Condition: evaluation.PlainText}.GAP(t.Context(), modeltest.Fast(t),
		dev(t, corpus.Folder.GAP))
	if err != nil {
		t.Fatal(err)
	}
	if t.Logf("GAP validation: F1 %.1f", got); got < 70 {
		t.Error("under the floor of 70")
	}
}

func TestLimitsCostLittle(t *testing.T) {
	docs, unbounded := dev(t, corpus.Folder.OntoGUM), *modeltest.Fast(t)
	unbounded.Candidates.Limits = forest.Limits{}
	var scores [2]float64
	for i, m := range [...]*pipeline.Model{modeltest.Fast(t), &unbounded} {
		tally, err := evaluation.Evaluation{Condition: evaluation.PlainText}.Run(t.Context(), m, docs)
		if err != nil {
			t.Fatal(err)
		}
		scores[i] = tally.CoNLL()
	}
	t.Logf("OntoGUM dev, plain text: %.2f with the forest's limits, %.2f with none", scores[0], scores[1])
	if scores[0] < scores[1]-0.2 {
		t.Error("the limits cost more than 0.2")
	}
}
