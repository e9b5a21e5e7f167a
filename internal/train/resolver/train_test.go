package resolver_test

import (
	"bytes"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/papers/webster/perceptron"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/network"
	"limeric/internal/train/resolver"
)

func TestEvaluateChoosesTheEpoch(t *testing.T) {
	// Unlike a network, the perceptron learns the same in its first epoch however many follow.
	recipe := perceptron.Recipes["thesis-4"]()
	short, long := traintest.Job(t, recipe), traintest.Job(t, recipe)
	short.Epochs, long.Epochs = 1, 3
	long.Evaluate = func(p resolver.Progress) (float64, error) { return float64(p.Epochs - p.Epoch), nil }
	_, want := traintest.Train(t, short)
	if _, got := traintest.Train(t, long); !bytes.Equal(got, want) {
		t.Error("the first epoch was scored best, and another was kept")
	}
}

func TestNothingToLearn(t *testing.T) {
	j := traintest.Job(t, network.Fast())
	j.Corpora = []corpus.Corpus{{Documents: []*doc.Document{traintest.Marked("{0:Ana} left.")}}}
	_, err := resolver.Train(t.Context(), j)
	if err == nil || !strings.Contains(err.Error(), "no document has an entity with two mentions") {
		t.Errorf("got %v", err)
	}
}
