package presets

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/resolver"
)

func job(t *testing.T, preset string) resolver.Job {
	t.Helper()
	recipe, err := Named(preset)
	if err != nil {
		t.Fatal(err)
	}
	return traintest.Job(t, recipe)
}

func score(t *testing.T, m *pipeline.Model) float64 {
	t.Helper()
	tally, err := evaluation.Evaluation{}.Run(t.Context(), m, traintest.Stories("Nadia", "Felix"))
	if err != nil {
		t.Fatal(err)
	}
	return math.Round(tally.CoNLL())
}

func trainedOn(t *testing.T, m *pipeline.Model) []pipeline.Corpus {
	t.Helper()
	manifest, err := m.Manifest()
	if err != nil {
		t.Fatal(err)
	}
	return manifest.ResolverData
}

func TestEveryPresetLearnsAndIsReproducible(t *testing.T) {
	if got := score(t, modeltest.Fast(t)); got == 100 {
		t.Fatal("the stories need no learning")
	}
	for _, preset := range Names() {
		if strings.HasPrefix(preset, "pair-") {
			continue // They never learn from a mention with no antecedent: see pairs_test.go.
		}
		one, many := job(t, preset), job(t, preset)
		one.Jobs, many.Jobs = 1, 4
		m, file := traintest.Train(t, one)
		if got := score(t, m); got != 100 {
			t.Errorf("%s scores %v", preset, got)
		}
		if m.Preset != preset || len(trainedOn(t, m)[0].Documents) != 12 || !slices.Equal(m.Features, one.Features) {
			t.Errorf("%s records %+v and %+v", preset, m.Summary, trainedOn(t, m))
		}
		if _, again := traintest.Train(t, many); !bytes.Equal(file, again) {
			t.Errorf("%s depends on the number of cores", preset)
		}

		// Going on for no epochs must keep what was learned.
		next := job(t, preset)
		next.Init, next.Epochs = m, 0
		if resumed, _ := traintest.Train(t, next); score(t, resumed) != 100 || len(trainedOn(t, resumed)) != 2 {
			t.Errorf("%s loses its weights or its record with Init", preset)
		}
	}
}

func TestLinksBetweenMentionsThatAreNotFoundTeachNothing(t *testing.T) {
	for _, preset := range []string{Default, "thesis-4", "pair-baseline"} {
		j := job(t, preset)
		j.Epochs = 1
		j.Corpora = []corpus.Corpus{
			{Documents: []*doc.Document{traintest.Marked("Ana {0:left} quickly. She {0:left} at noon.")}},
		}
		if _, err := resolver.Train(t.Context(), j); !errors.Is(err, resolver.ErrNoPairs) {
			t.Errorf("%s: got %v", preset, err)
		}
		j.GivenMentions = true
		traintest.Train(t, j)
	}
}

// The fast preset may be given the papers' features, and only their parts then open it.
func TestANetworkWithThePapersFeatures(t *testing.T) {
	recipe, err := Config{Add: []string{"pair.depth", "*.f-*"}}.Recipe()
	if err != nil {
		t.Fatal(err)
	}
	m, file := traintest.Train(t, traintest.Job(t, recipe))
	if got := score(t, m); got != 100 || m.Mentions != recipe.Mentions || m.Mentions.Locator == nil {
		t.Errorf("it scores %v, and extracts with %+v", got, m.Mentions)
	}
	if _, err := pipeline.Open(file); err == nil || !strings.Contains(err.Error(), `"pair.depth"`) {
		t.Errorf("without the papers: got %v", err)
	}
}
