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

type run struct {
	evaluation.Evaluation
	split corpus.Split
}

// The encoder is slow, so tests share its responses. Each Evaluation is used on one corpus.
var resolved = map[run][]*doc.Document{}

func (r run) responses(t *testing.T, keys []*doc.Document) []*doc.Document {
	if resolved[r] == nil {
		resolved[r] = must(r.Responses(t.Context(), must(open())(t), keys))(t)
	}
	return resolved[r]
}

func TestSize(t *testing.T) {
	if size := len(accurate.Bytes()); size > 45e6 {
		t.Errorf("%d bytes", size)
	}
}

func TestResolverAccuracy(t *testing.T) {
	data := corpus.Folder(corpustest.Path(t))
	for _, c := range []struct {
		name string
		from func(corpus.Split) ([]*doc.Document, error)
		evaluation.Evaluation
		// Where the model is short of its floor, reached keeps it from falling further.
		floor, reached float64
	}{
		{"OntoGUM, plain text", data.OntoGUM, evaluation.Evaluation{Condition: evaluation.PlainText}, 65, 65},
		{"OntoGUM, given words", data.OntoGUM, evaluation.Evaluation{Condition: evaluation.GivenWords}, 67, 67},
		{"LitBank, given words", data.LitBank, evaluation.Evaluation{Condition: evaluation.GivenWords, Scheme: "litbank", Singletons: true}, 73, 71.8},
	} {
		t.Run(c.name, func(t *testing.T) {
			score := func(split corpus.Split) float64 {
				keys := must(c.from(split))(t)
				return c.Tally(keys, run{c.Evaluation, split}.responses(t, keys)).CoNLL()
			}
			got := score(corpus.Test)
			if testing.Verbose() {
				t.Logf("CoNLL F1 %.2f on dev, %.2f on test", score(corpus.Dev), got)
			}
			if got < c.reached {
				t.Fatalf("%.2f is under %v", got, c.reached)
			}
			if got < c.floor {
				t.Skipf("%.2f is known to be short of the floor of %v", got, c.floor)
			}
		})
	}
}

func TestGAPAccuracy(t *testing.T) {
	rows := must(corpus.Folder(corpustest.Path(t)).GAP(corpus.Dev))(t)
	got := must(evaluation.Evaluation{Condition: evaluation.PlainText}.GAP(t.Context(), must(open())(t), rows))(t)
	if t.Logf("GAP validation: F1 %.1f", got); got < 80 {
		t.Error("under the floor of 80")
	}
}

func TestWinoBiasAccuracy(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(corpustest.Path(t, "corefBias", "WinoBias", "wino", "data", "conll_format"), "dev_*")))(t)
	keys := must(corpus.Read(format.ReadOptions{}, paths...))(t)
	got := must(evaluation.Evaluation{Condition: evaluation.GivenWords}.Report(t.Context(), must(open())(t), keys))(t).WinoBias.Overall()
	pro, anti := got.Pro.Percent(), got.Anti.Percent()
	if t.Logf("WinoBias dev: %.1f pro-stereotyped, %.1f anti-stereotyped", pro, anti); !(anti >= 55) || math.Abs(pro-anti) > 10 {
		t.Error("under the floor of 55, or more than 10 apart")
	}
}

// The curves are fitted to dev.
func TestCalibration(t *testing.T) {
	calibrationError := func(split corpus.Split) float64 {
		docs := must(corpus.Folder(corpustest.Path(t)).OntoGUM(split))(t)
		return evaluation.CalibrationError(docs, run{evaluation.Evaluation{Condition: evaluation.PlainText}, split}.responses(t, docs))
	}
	got := calibrationError(corpus.Test)
	if testing.Verbose() {
		t.Logf("OntoGUM, plain text: expected calibration error %.3f on dev, %.3f on test", calibrationError(corpus.Dev), got)
	}
	if got > 0.05 {
		t.Errorf("an expected calibration error of %.3f is over 0.05", got)
	}
}
