package perceptron

import (
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/resolver"
)

func newsStories() []*doc.Document {
	docs := traintest.Stories("Ana", "Omar")
	for _, d := range docs {
		d.ID = "GUM_news_story"
	}
	return docs
}

// The sweep keeps features from one system for the next, and training keeps them between
// epochs where there is room. Neither may change a weight.
func TestRecordedFeaturesGiveTheSameModel(t *testing.T) {
	base := modeltest.Fast(t).Base
	otherClusters := (&verbs.Sources{
		Clusters: []verbs.ClusteredWord{{Path: "0", Word: "bought"}, {Path: "0", Word: "sold"}},
	}).Compile()
	with := func(r resolver.Recipe, patterns ...string) resolver.Recipe {
		for _, pattern := range patterns {
			r.Features = append(r.Features, webster.Search(pattern)...)
		}
		set, err := webster.Select(r.Features)
		if err != nil {
			t.Fatal(err)
		}
		set.Ask(&r.Mentions)
		return r
	}
	recipes := []resolver.Recipe{
		thesis7(), with(thesis7(), "stack-first.*"), thesis4(), with(thesis4(), "*.f-*", "pair.named-later"),
	}
	libraries := []*verbs.Library{nil, otherClusters, nil, nil}
	sweep, err := NewSweep(t.Context(), base, newsStories(), recipes, 0)
	if err != nil {
		t.Fatal(err)
	}
	for i, recipe := range recipes {
		models, err := sweep.Train(t.Context(), recipe, libraries[i], 2)
		if err != nil {
			t.Fatal(err)
		}
		tr, _ := resolver.NewTrainer(resolver.Job{
			Recipe: recipe, Base: base, Seed: 2, Corpora: []corpus.Corpus{{Documents: newsStories()}},
		})
		design, _ := linearDesign(recipe, libraries[i])
		unrecorded, _ := newDataset(t.Context(), tr, 0)
		if err := unrecorded.record(t.Context(), design, 1); err != nil || unrecorded.sequences[0].recorded ||
			!sweep.dataset.sequences[0].recorded {
			t.Fatal("the two ways are one", err)
		}
		untrained, _ := unrecorded.untrained(t.Context(), recipe.MinCount)
		p := startPerceptron(tr, unrecorded, untrained)
		for epoch := range recipe.Epochs {
			_ = p.Epoch(t.Context(), epoch)
		}
		weights := func(seed int) []float32 { return models[seed-1].Weights.(*linear.Model).Weights }
		if !slices.Equal(weights(2), p.averaged()) || slices.Equal(weights(1), weights(2)) {
			t.Errorf("system %d: the weights differ, or the seeds do not", i)
		}
	}
}

func TestGenreReachesTheResolver(t *testing.T) {
	j := traintest.Job(t, thesis6())
	j.Corpora[0].Documents, j.Epochs = newsStories(), 2
	m, _ := traintest.Train(t, j)
	model := m.Weights.(*linear.Model)
	row := slices.IndexFunc(model.Labels(), func(l linear.Label) bool {
		return l.Text == `their heads match, and the genre is "news"`
	})
	if row < 0 {
		t.Fatal("no weight is for the genre")
	}
	weights := slices.Clone(model.Weights)
	weights[row*model.Prefixes.Slots()+linear.ReduceSlot] = -1000
	m.Weights = model.WithWeights(weights)
	scores := map[string]float64{}
	for _, id := range []string{"GUM_news_other", "GUM_bio_other"} {
		d := newsStories()[0]
		d.ID = id
		tally, _ := evaluation.Evaluation{}.Run(t.Context(), m, []*doc.Document{d})
		scores[id] = tally.CoNLL()
	}
	if scores["GUM_news_other"] >= scores["GUM_bio_other"] {
		t.Errorf("a veto on head match in news gives %v", scores)
	}
}
