package resolver

import (
	"slices"
	"testing"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
)

func newsStories() []*doc.Document {
	docs := stories("Ana", "Omar")
	for _, d := range docs {
		d.ID = "GUM_news_story"
	}
	return docs
}

// The workbench keeps features from one system for the next, and training keeps them between
// epochs where there is room. Neither may change a weight.
func TestRecordedFeaturesGiveTheSameModel(t *testing.T) {
	base := modeltest.Fast(t).Base
	otherClusters := (&verbs.Sources{Clusters: []verbs.ClusteredWord{{Path: "0", Word: "bought"}, {Path: "0", Word: "sold"}}}).Compile()
	systems := []struct {
		Config
		library *verbs.Library
	}{
		{Config{Preset: "thesis-7"}, nil},
		{Config{Preset: "thesis-7", Add: []string{"stack-first.*"}}, otherClusters},
		{Config{Preset: "thesis-4"}, nil},
		{Config{Preset: "thesis-4", Add: []string{"*.f-*", "pair.named-later"}}, nil},
	}
	var recipes []Recipe
	for _, c := range systems {
		recipe, err := c.Recipe()
		if err != nil {
			t.Fatal(err)
		}
		recipes = append(recipes, recipe)
	}
	bench, err := NewWorkbench(t.Context(), base, newsStories(), recipes, 0)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range systems {
		recipe := recipes[i]
		models, err := bench.Train(t.Context(), recipe, c.library, 2)
		if err != nil {
			t.Fatal(err)
		}
		tr, _ := newTrainer(Job{Recipe: recipe, Base: base, Verbs: c.library, Seed: 2, Corpora: []corpus.Corpus{{Documents: newsStories()}}})
		design, _ := linearDesign(recipe, c.library)
		unrecorded, _ := newCourse(t.Context(), tr, 0)
		if err := unrecorded.record(t.Context(), design, 1); err != nil || unrecorded.lessons[0].recorded || !bench.course.lessons[0].recorded {
			t.Fatal("the two ways are one", err)
		}
		untrained, _ := unrecorded.untrained(t.Context(), recipe.LeastUses)
		p := startPerceptron(tr, unrecorded, untrained)
		for epoch := range recipe.Epochs {
			_ = p.epoch(t.Context(), epoch)
		}
		if weights := func(seed int) []float32 { return models[seed-1].Weights.(*scorer.Linear).Weights }; !slices.Equal(weights(2), p.averaged()) || slices.Equal(weights(1), weights(2)) {
			t.Errorf("system %d: the weights differ, or the seeds do not", i)
		}
	}
}

func TestGenreReachesTheResolver(t *testing.T) {
	j := job(t, "thesis-6")
	j.Corpora[0].Documents, j.Epochs = newsStories(), 2
	m, _ := train(t, j)
	linear := m.Weights.(*scorer.Linear)
	row := slices.IndexFunc(linear.Labels(), func(l scorer.Label) bool { return l.Text == `their heads match, and the genre is "news"` })
	if row < 0 {
		t.Fatal("no weight is for the genre")
	}
	weights := slices.Clone(linear.Weights)
	weights[row*linear.Prefixes.Slots()+scorer.ReduceSlot] = -1000
	m.Weights = linear.WithWeights(weights)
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
