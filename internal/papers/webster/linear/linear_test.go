package linear_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

// randomLinear has every kind of feature, and a random weight in every slot of a prefix
// that is in use.
func randomLinear(t *testing.T, q modeltest.Queue, prefixNames []string) *linear.Model {
	t.Helper()
	features, err := webster.Select(slices.Concat(webster.Thesis4(), webster.Search("secondary"),
		webster.Search("stack-*"),
		webster.Search("anaphoricity.*"), webster.Search("pair.same-brown-6.*")))
	if err != nil {
		t.Fatal(err)
	}
	prefixes, err := linear.ParsePrefixes(prefixNames)
	if err != nil {
		t.Fatal(err)
	}
	var open []linear.Value
	for _, m := range q.Mentions {
		head := m.Landmarks[mention.HeadWord]
		for name, key := range map[string]uint64{
			"anaphor.head-text": head.Text, "closest.head-text": head.Text, "pair.head-match+head-text": head.Tag,
		} {
			if v := (linear.Value{Feature: webster.Find(name), Value: key}); !slices.Contains(open, v) {
				open = append(open, v)
			}
		}
	}
	l, err := linear.New(linear.Design{Features: features, Prefixes: prefixes, Verbs: new(verbs.Library)}, open,
		webster.NewGlossary([]*doc.Document{q.Document}, nil))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range l.Weights {
		slot := i % prefixes.Slots()
		if len(prefixNames) > 1 || slot == linear.ShiftSlot || slot == linear.ReduceSlot || slot >= linear.RankSlot {
			l.Weights[i] = random.Float32() - 0.5
		}
	}
	return l
}

func storyQueue(t *testing.T) modeltest.Queue {
	t.Helper()
	d := &doc.Document{Text: strings.Join(modeltest.Examples(t), "\n\n")}
	if err := modeltest.Fast(t).Resolve(t.Context(), d, pipeline.Options{KeepLayers: true}); err != nil {
		t.Fatal(err)
	}
	return modeltest.Extract(t, d, mention.Config{Accessibility: true, Predicates: true})
}

// A score is worked out by shortcuts, and must be what training and explanations take it for.
func TestLinearScoreIsTheSumOfItsParts(t *testing.T) {
	q := storyQueue(t)
	for _, prefixes := range [][]string{
		{}, {"kind", "transition"}, {"kind", "transition", "ar-transition"}, {"ar-ranking"},
	} {
		l := randomLinear(t, q, prefixes)
		s, said := l.NewScorer(), map[string]bool{}
		machine := shiftreduce.New(shiftreduce.Config{}, s)
		for _, m := range q.Mentions {
			c := machine.Classify(m)
			for move, score := range c.Scores {
				var sum, lead float64
				s.EachActive(move, func(w int) { sum += float64(l.Weights[w]) })
				if math.Abs(sum-float64(score)) > 1e-3 {
					t.Fatalf("%v: mention %d, move %d scores %v, and its weights sum to %v", prefixes, m.Index, move, score, sum)
				}
				if move == shiftreduce.Shift || move > 3 {
					continue
				}
				for _, reason := range s.Explain(m, c.Candidates, move) {
					lead, said[reason.Text] = lead+reason.Weight, true
				}
				if want := float64(score - c.Scores[shiftreduce.Shift]); math.Abs(lead-want) > 1e-3 {
					t.Fatalf("%v: mention %d, move %d leads by %v, and its reasons sum to %v", prefixes, m.Index, move, want, lead)
				}
			}
			machine.Apply(min(m.Index%3, len(c.Candidates)))
		}
		for _, text := range []string{
			`the closest mention's head is "lighthouse"`, "some entity has the same head",
			"this is the nearest entity that agrees in number",
			`their heads match, and the head or its tag is "PRP"`, "they agree in gender, and they agree in number",
		} {
			if !said[text] {
				t.Errorf("%v: no reason says %q", prefixes, text)
			}
		}
	}
}

func TestOpenLinearChecksItsDesign(t *testing.T) {
	prefixes := []string{"kind", "ar-ranking"}
	l, sections := randomLinear(t, storyQueue(t), prefixes), modelfile.Sections{}
	l.Store(sections)
	opened, err := linear.Open(sections, l.Features, prefixes)
	if err != nil || !slices.Equal(opened.Weights, l.Weights) || !slices.Equal(opened.Labels(), l.Labels()) {
		t.Errorf("it does not come back as it was: %v", err)
	}
	if _, err := linear.Open(sections, l.Features, nil); err == nil {
		t.Error("it opens with other prefixes")
	}
	other, _ := webster.Select([]string{"pair.same-frame.dense"})
	if _, err := linear.Open(sections, other, prefixes); err == nil {
		t.Error("it opens with a feature that it has no weights for")
	}
}
