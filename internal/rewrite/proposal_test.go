package rewrite

import (
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/nn/mlp"
	"limeric/internal/pipeline"
)

// judged rewrites a text with a classifier that is sure just where a feature is 1.
func judged(t *testing.T, d *doc.Document, feature string, least float64) string {
	t.Helper()
	c := &mlp.Classifier{
		Features: []mlp.Feature{{Name: feature, Quantiles: []float32{0, 1}}},
		Weights:  make([]float32, 2*mlp.Units), Output: make([]float32, mlp.Hidden),
	}
	c.Weights[mlp.Hidden] = 2
	trace := new(Trace)
	opts := pipeline.Options{KeepLayers: true, Observe: trace.Observe, Hints: d.Options.Hints}
	if err := model().Resolve(t.Context(), d, opts); err != nil {
		t.Fatal(err)
	}
	return rewritten(d, Options{MinConfidence: least, Trace: trace, Classifier: c})
}

func TestTheClassifierDecidesEachReplacement(t *testing.T) {
	const text = "Ana Ruiz rang. Ruiz said she had lost her key."
	for _, c := range []struct {
		feature string
		least   float64
		want    string
	}{
		{"own-possessor", 0.5, "she had lost Ana Ruiz's key."},
		{"own-subject", 0.5, "Ana Ruiz had lost her key."},
		{"nearer-name", 0.5, "Ruiz said Ruiz had lost Ruiz's key."},
		{"nearer-name", 0, "Ana Ruiz had lost Ana Ruiz's key."},
		{"from-a-later-build", 0.5, "Ana Ruiz had lost Ana Ruiz's key."},
	} {
		if got := judged(t, &doc.Document{Text: text}, c.feature, c.least); !strings.HasSuffix(got, c.want) {
			t.Errorf("by %s at %v got %q, want %q", c.feature, c.least, got, c.want)
		}
	}
}

func TestAHintedPronounIsCertain(t *testing.T) {
	d := &doc.Document{Text: "The clerk met the boss. She is late."}
	d.Options.Hints.Entities = []doc.EntityHint{
		{ID: "1", Aliases: []string{"Mira"}, Mentions: []doc.Span{{Start: 24, End: 27}}},
	}
	if got := judged(t, d, "it", 1); !strings.HasSuffix(got, "Mira is late.") {
		t.Errorf("got %q", got)
	}
}

func TestFeaturesHaveDistinctNames(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range FeatureNames() {
		if seen[name] {
			t.Error(name)
		}
		seen[name] = true
	}
}
