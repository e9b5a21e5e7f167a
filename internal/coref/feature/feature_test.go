package feature_test

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/testutil/modeltest"
)

func TestUnknownFeature(t *testing.T) {
	_, err := feature.Select([]string{"pair.telepathy"})
	if err == nil || !strings.Contains(err.Error(), "pair.telepathy") {
		t.Errorf("got %v", err)
	}
}

func TestTitlesMoveNothingInTheBody(t *testing.T) {
	const body = "Ana found a key. She lost it. Leo saw her."
	values := func(above string) []int {
		return []int{
			modeltest.Ask(t, feature.Find("entity.opening"), above+body, "She", "Ana"),
			modeltest.Ask(t, feature.Find("entity.opening"), above+body, "her", "Leo"),
			modeltest.Ask(t, feature.Find("anaphor.sentence"), above+body, "She"),
			modeltest.Ask(t, feature.Find("pair.share"), above+body, "She", "Ana"),
		}
	}
	for above, same := range map[string]bool{
		"Appendix B\n\n": true,
		"Notes on Locks, Doors and Gates (1998)\n\nChapter 2\n\n": true,
		"The door of the shed had a lock.\n\n":                    false,
	} {
		if got, want := values(above), values(""); slices.Equal(got, want) != same {
			t.Errorf("got %v under %q, and %v alone", got, above, want)
		}
	}
}
