package presets

import (
	"bytes"
	"math"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/eval/metric"
	"limeric/internal/papers/deniskuhn/pairs"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
)

func TestPairPresets(t *testing.T) {
	recall := func(m *pipeline.Model) float64 {
		tally, err := evaluation.Evaluation{}.Run(t.Context(), m, traintest.Stories("Nadia", "Felix"))
		if err != nil {
			t.Fatal(err)
		}
		return math.Round(tally.Score(metric.MUC).Recall)
	}
	for i, depths := range []mention.Depths{
		{}, {Tags: true}, {Trees: true}, {FStructures: true}, {Tags: true, Trees: true, FStructures: true},
	} {
		j := job(t, pairs.Systems[i].Name)
		j.Jobs = 1
		m, file := traintest.Train(t, j)
		if m.Mentions.Depths != depths || recall(m) != 100 {
			t.Errorf("%s asks for %+v, and has a recall of %v", j.Name, m.Mentions.Depths, recall(m))
		}
		if i < len(pairs.Systems)-1 {
			continue
		}
		j.Jobs = 4
		if _, again := traintest.Train(t, j); !bytes.Equal(file, again) {
			t.Error("the model depends on the number of cores")
		}
		j.Init, j.Corpora[0].Documents = m, traintest.Stories("Lea")[:1]
		if resumed, _ := traintest.Train(t, j); recall(resumed) != 100 || len(trainedOn(t, resumed)) != 2 {
			t.Error("going on loses the weights or the record")
		}
	}
}

func TestPairAllOnOntoGUM(t *testing.T) {
	folder, j := corpus.Folder(corpustest.Path(t)), job(t, "pair-all")
	docs, err := folder.OntoGUM(corpus.Train)
	if err != nil {
		t.Fatal(err)
	}
	j.Corpora[0].Documents, j.GivenMentions = docs, true
	m, _ := traintest.Train(t, j)
	if docs, err = folder.OntoGUM(corpus.Dev); err != nil {
		t.Fatal(err)
	}
	tally, err := evaluation.Evaluation{Condition: evaluation.GivenLayers, GivenMentions: true}.Run(t.Context(), m, docs)
	if err != nil {
		t.Fatal(err)
	}
	muc, conll := tally.Score(metric.MUC).F1, tally.CoNLL()
	if t.Logf("dev: MUC F1 %.2f, CoNLL F1 %.2f", muc, conll); muc < 75.5 || conll < 60 {
		t.Error("under the floors of 75.5 and 60")
	}
}

func TestPairOptions(t *testing.T) {
	j := job(t, "pair-tagger")
	err := (PairOptions{Variance: new(0.5), BestFirst: new(true)}).Apply(&j.Recipe)
	if err != nil || j.Method.(pairs.Method).Variance != 0.5 {
		t.Fatalf("got %+v, %v", j.Method, err)
	}
	if m, _ := traintest.Train(t, j); !m.Pairs.BestFirst || m.Pairs.Window != 1000 || m.Candidates.Limits.Window != 1000 {
		t.Errorf("the model has %+v and %+v", m.Pairs, m.Candidates)
	}
	other := job(t, "thesis-4")
	if (PairOptions{Window: new(-1)}).Apply(&j.Recipe) == nil ||
		(PairOptions{Window: new(9)}).Apply(&other.Recipe) == nil {
		t.Error("a wrong option was taken")
	}
}
