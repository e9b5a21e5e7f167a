package feature_test

import (
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/result"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

// usualText has what the examples lack.
const usualText = `When she came home, Ana Roth wrote to the World Health Organization. The WHO answered Leo Roth.
The north gate was shut, and so the south gate stood open. Mr. Hale and Mrs. Hale saw it. It seems that they left.`

func TestUsualGivesWhatEachFeatureDoes(t *testing.T) {
	set, err := feature.Select(feature.Fast())
	if err != nil || set.Usual() != feature.UsualPairs || len(set.Pair) != feature.UsualPairs {
		t.Fatalf("the fast model's pairs are not the usual ones: %v", err)
	}
	var varies [feature.UsualPairs]bool
	compare := func(c *shiftreduce.Choice, _ int, _ *result.Passage) {
		var p feature.Pair
		var got [feature.UsualPairs]int
		p.Start(c.Mention)
		for i, candidate := range c.Candidates {
			candidate.For = uint8(i % 2) // No rule that requires is soft in this model.
			p.Next(candidate)
			p.Usual(&got)
			for i, f := range set.Pair {
				if varies[i] = varies[i] || got[i] != 0; got[i] != f.Pair(&p) {
					t.Errorf("%s of %q: got %d, want %d", f.Name, c.Mention.HeadText, got[i], f.Pair(&p))
				}
			}
		}
	}
	for _, text := range append(modeltest.Examples(t), usualText) {
		d := &doc.Document{Text: text}
		if err := modeltest.Fast(t).Resolve(t.Context(), d, pipeline.Options{Observe: compare}); err != nil {
			t.Fatal(err)
		}
	}
	for i, f := range set.Pair {
		if !varies[i] {
			t.Errorf("%s is always 0", f.Name)
		}
	}
}

func TestUsualStopsAtAnotherFeature(t *testing.T) {
	set, err := feature.Select([]string{"pair.stem-match", "pair.name-match", "pair.path", "pair.content-overlap"})
	if err != nil {
		t.Fatal(err)
	}
	if got := set.Usual(); got != 2 {
		t.Errorf("got %d", got)
	}
}

func TestCoarse(t *testing.T) {
	for n, want := range map[int]int{0: 0, 1: 1, 3: 3, 4: 4, 5: 4, 6: 5, 7: 5, 8: 6, 11: 6, 12: 7, 16: 8, 1000: 9} {
		if got := feature.Coarse(n, 10); got != want {
			t.Errorf("Coarse(%d) = %d, want %d", n, got, want)
		}
	}
}
