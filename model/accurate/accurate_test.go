package accurate_test

import (
	"math"
	"path/filepath"
	"sync"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/model/accurate"
)

var open = sync.OnceValues(func() (*pipeline.Model, error) { return pipeline.Open(accurate.Bytes()) })

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// The encoder is slow, so tests share its responses. Each Evaluation is used on one corpus.
var resolved = map[evaluation.Evaluation][]*doc.Document{}

func responses(t *testing.T, e evaluation.Evaluation, keys []*doc.Document) []*doc.Document {
	if resolved[e] == nil {
		resolved[e] = must(e.Responses(t.Context(), must(open())(t), keys))(t)
	}
	return resolved[e]
}

func TestSize(t *testing.T) {
	if size := len(accurate.Bytes()); size > 50e6 {
		t.Errorf("%d bytes", size)
	}
}

// The floors are on dev, so that no change is chosen on test. Each is over a point below the model's
// score, and further where the corpus is small.
func TestResolverAccuracy(t *testing.T) {
	data := corpus.Folder(corpustest.Path(t))
	litBank := evaluation.Evaluation{Condition: evaluation.GivenWords, Scheme: "litbank", Singletons: true}
	for _, c := range []struct {
		name string
		from func(corpus.Split) ([]*doc.Document, error)
		evaluation.Evaluation
		floor float64
	}{
		{"OntoGUM, plain text", data.OntoGUM, evaluation.Evaluation{Condition: evaluation.PlainText}, 64},
		{"OntoGUM, given words", data.OntoGUM, evaluation.Evaluation{Condition: evaluation.GivenWords}, 65.5},
		{"LitBank, given words", data.LitBank, litBank, 70},
	} {
		t.Run(c.name, func(t *testing.T) {
			keys := must(c.from(corpus.Dev))(t)
			got := c.Tally(keys, responses(t, c.Evaluation, keys)).CoNLL()
			if t.Logf("CoNLL F1 %.2f on dev", got); !(got >= c.floor) {
				t.Errorf("under the floor of %v", c.floor)
			}
		})
	}
}

func TestGAPAccuracy(t *testing.T) {
	rows := must(corpus.Folder(corpustest.Path(t)).GAP(corpus.Dev))(t)
	got := must(evaluation.Evaluation{Condition: evaluation.PlainText}.GAP(t.Context(), must(open())(t), rows))(t)
	if t.Logf("GAP validation: F1 %.1f", got); !(got >= 78) {
		t.Error("under the floor of 78")
	}
}

func TestWinoBiasAccuracy(t *testing.T) {
	paths := must(
		filepath.Glob(filepath.Join(corpustest.Path(t, "corefBias", "WinoBias", "wino", "data", "conll_format"), "dev_*")))(t)
	keys := must(corpus.Read(format.ReadOptions{}, paths...))(t)
	got := must(evaluation.Evaluation{Condition: evaluation.GivenWords}.Report(t.Context(), must(open())(t), keys))(
		t).WinoBias.Overall()
	pro, anti := got.Pro.Percent(), got.Anti.Percent()
	t.Logf("WinoBias dev: %.1f pro-stereotyped, %.1f anti-stereotyped", pro, anti)
	if !(anti >= 55) || math.Abs(pro-anti) > 10 {
		t.Error("under the floor of 55, or more than 10 apart")
	}
}

// The curves are fitted to dev, so this tells whether they still fit the model and the rules.
func TestCalibration(t *testing.T) {
	keys := must(corpus.Folder(corpustest.Path(t)).OntoGUM(corpus.Dev))(t)
	got := evaluation.CalibrationError(keys, responses(t, evaluation.Evaluation{Condition: evaluation.PlainText}, keys))
	if t.Logf("OntoGUM dev, plain text: expected calibration error %.3f", got); !(got <= 0.04) {
		t.Error("over 0.04")
	}
}
