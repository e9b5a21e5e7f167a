package fast_test

import (
	"slices"
	"strings"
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
	if !slices.Equal(m.Features, recipe.Features) || m.Candidates != recipe.Candidates || m.Mentions != recipe.Mentions || m.Coarse != recipe.Coarse {
		t.Errorf("the model has %+v, and the preset %+v", m.Design, recipe.Design)
	}
}

func read(t *testing.T, from func(corpus.Folder, corpus.Split) ([]*doc.Document, error), split corpus.Split) []*doc.Document {
	t.Helper()
	docs, err := from(corpus.Folder(corpustest.Path(t)), split)
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func TestAnnotatorAccuracy(t *testing.T) {
	a := modeltest.Fast(t).Annotator.Coarse()
	gum := annotator.Evaluate(a, read(t, corpus.Folder.GUM, corpus.Test))
	t.Log("GUM test:", gum)
	ewt, _, _ := strings.Cut(annotator.Evaluate(a, read(t, corpus.Folder.EWT, corpus.Test)).String(), ", types")
	t.Log("EWT test:", ewt)
	if gum.LAS < 83 {
		t.Errorf("LAS on GUM test is %.2f, under 83", gum.LAS)
	}
}

func TestResolverAccuracy(t *testing.T) {
	dev, test := read(t, corpus.Folder.OntoGUM, corpus.Dev), read(t, corpus.Folder.OntoGUM, corpus.Test)
	for _, c := range []struct {
		name      string
		condition evaluation.Condition
		floor     float64
	}{{"plain text", evaluation.PlainText, 59}, {"given words", evaluation.GivenWords, 61}, {"gold trees", evaluation.GivenLayers, 66}} {
		score := func(docs []*doc.Document) float64 {
			tally, err := evaluation.Evaluation{Condition: c.condition}.Run(t.Context(), modeltest.Fast(t), docs)
			if err != nil {
				t.Fatal(err)
			}
			return tally.CoNLL()
		}
		got := score(test)
		t.Logf("OntoGUM, %s: CoNLL F1 %.2f on dev, %.2f on test", c.name, score(dev), got)
		if got < c.floor {
			t.Errorf("%s: under the floor of %v", c.name, c.floor)
		}
	}
}

func TestCalibration(t *testing.T) {
	for _, split := range []corpus.Split{corpus.Dev, corpus.Test} {
		keys := read(t, corpus.Folder.OntoGUM, split)
		responses, err := evaluation.Evaluation{Condition: evaluation.PlainText}.Responses(t.Context(), modeltest.Fast(t), keys)
		got := evaluation.CalibrationError(keys, responses)
		if t.Logf("OntoGUM %s, plain text: expected calibration error %.3f", split, got); err != nil || got > 0.05 {
			t.Errorf("over 0.05 (%v)", err)
		}
	}
}

func TestGAPAccuracy(t *testing.T) {
	got, err := evaluation.Evaluation{Condition: evaluation.PlainText}.GAP(t.Context(), modeltest.Fast(t), read(t, corpus.Folder.GAP, corpus.Dev))
	if err != nil {
		t.Fatal(err)
	}
	if t.Logf("GAP validation: F1 %.1f", got); got < 70 {
		t.Error("under the floor of 70")
	}
}

func TestLimitsCostLittle(t *testing.T) {
	dev, unbounded := read(t, corpus.Folder.OntoGUM, corpus.Dev), *modeltest.Fast(t)
	unbounded.Candidates.Limits = forest.Limits{}
	var scores [2]float64
	for i, m := range [...]*pipeline.Model{modeltest.Fast(t), &unbounded} {
		tally, err := evaluation.Evaluation{Condition: evaluation.PlainText}.Run(t.Context(), m, dev)
		if err != nil {
			t.Fatal(err)
		}
		scores[i] = tally.CoNLL()
	}
	if t.Logf("OntoGUM dev, plain text: %.2f with the forest's limits, %.2f with none", scores[0], scores[1]); scores[0] < scores[1]-0.2 {
		t.Error("the limits cost more than 0.2")
	}
}
