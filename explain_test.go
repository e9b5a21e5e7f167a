package limeric_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"limeric"
	"limeric/internal/testutil/modeltest"
)

func TestExplanationsAgreeWithTheResult(t *testing.T) {
	for _, text := range append(modeltest.Examples(t), household, atTheMill) {
		d := resolve(t, text, &limeric.Options{Explain: true})
		if plain := resolve(t, text, nil); !reflect.DeepEqual(d.Entities, plain.Entities) || plain.Decisions != nil {
			t.Fatal("explaining changes the result")
		}
		entityAt := map[limeric.Span]int{}
		for _, c := range d.Decisions {
			entityAt[c.Span] = c.Entity
			if c.New != (len(c.Rivals) == 0 || c.Rivals[0].Score < 0) && math.Abs(c.Rivals[0].Score) > 0.01 {
				t.Errorf("%q: new is %v with rivals %+v", c.Text, c.New, c.Rivals)
			}
			if !c.New && (c.Rivals[0].Chain != c.Chain && c.Merged == nil || c.Rule == "" && len(c.Reasons) == 0) {
				t.Errorf("%q is linked for no reason: %+v", c.Text, c)
			}
		}
		for i, e := range d.Entities {
			for _, m := range e.Mentions {
				if got, ok := entityAt[limeric.Span{StartByte: m.StartByte, EndByte: m.EndByte}]; !ok || got != i {
					t.Errorf("%q is in entity %d, and its decision says %d", m.Text, i, got)
				}
			}
		}
	}
}

func TestExplanationNamesWhatDecided(t *testing.T) {
	d := resolve(t, "The red van hit a wall. Mrs. Hale saw it all. The red van stopped, and she ran.",
		&limeric.Options{Explain: true})
	last := func(text string) (found limeric.Decision) {
		for _, c := range d.Decisions {
			if c.Text == text {
				found = c
			}
		}
		return found
	}
	matching := []string{
		"pair.exact-match", "pair.relaxed-match", "pair.head-match", "pair.stem-match", "pair.head-match-rank",
		"pair.matched-content", "pair.content-overlap", "pair.head-inside",
	}
	matches := func(r limeric.Reason) bool { return r.Weight > 0 && slices.Contains(matching, r.Feature) }
	if van := last("The red van"); van.New || !slices.ContainsFunc(van.Reasons[:3], matches) {
		t.Errorf("got %+v", van)
	}
	if she := last("she"); she.Rivals[0].Name != "Mrs. Hale" {
		t.Errorf("got %+v", she)
	}
	d = resolve(t, "Mr. Hale said that she ran.", &limeric.Options{Explain: true})
	got, want := last("she").RuledOut, []limeric.Exclusion{{Name: "Mr. Hale", Rule: "the text shows different genders"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
