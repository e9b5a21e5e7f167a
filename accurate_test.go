package limeric_test

import (
	"reflect"
	"strings"
	"testing"

	"limeric"
)

// load is the model that the tests of this package get.
var load = limeric.Fast

func tested(t *testing.T) *limeric.Model {
	t.Helper()
	model, err := load()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// useAccurate holds for the rest of a test.
func useAccurate(t *testing.T) {
	load = limeric.Accurate
	t.Cleanup(func() { load = limeric.Fast })
}

func TestAccurateKeepsThePromisesOfFast(t *testing.T) {
	useAccurate(t)
	for name, test := range map[string]func(*testing.T){
		"entity": TestEntity, "attributes": TestAttributesAreWhatTheTextShows, "turns": TestSpeakersOfTurns,
		"singletons": TestSingletons,
		"cancel":     TestCancel, "goroutines": TestOneModelServesManyGoroutines,
		"any text": TestAnyTextGivesWellFormedEntities,
		"hints":    TestHints, "context": TestHintsReachIntoTheContext, "required span": TestRequiredSpanIsReported,
		"explanations": TestExplanationsAgreeWithTheResult, "who is who": TestWhoIsWho, "groups": TestSplitAntecedent,
		"replay": TestReplayGivesWhatResolveDoes, "cores": TestOneLongTextIsTheSameOnAnyNumberOfCores,
		"flush": TestFlushNeedsNoMoreText,
		"lag":   TestLagIsBounded, "stream's error": TestStreamEndsWithItsError,
	} {
		t.Run(name, test)
	}
}

func TestATitleLeavesEvenTheConfidences(t *testing.T) {
	useAccurate(t)
	confidences := func(title string) (all []float64) {
		for _, e := range resolve(t,
			title+"The firm sent the council a plan. It was late, and they said that the scheme would cost them too much.",
			nil).Entities {
			for _, m := range e.Mentions {
				all = append(all, m.Confidence)
			}
		}
		return all
	}
	if got, want := confidences("Afterwards\n\n"), confidences(""); len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSchemes(t *testing.T) {
	const text = "Mara Quinn is a judge. She bought a violin, and she plays it daily."
	_, err := tested(t).Resolve(t.Context(), text, &limeric.Options{Scheme: limeric.SchemeGUM})
	if err == nil || !strings.Contains(err.Error(), "only the accurate and the large one") {
		t.Errorf("the fast model gave %v", err)
	}
	useAccurate(t)
	for scheme, want := range map[limeric.Scheme][][]string{
		"":                      {{"Mara Quinn", "She", "she"}, {"a violin", "it"}},
		limeric.SchemeOntoNotes: {{"Mara Quinn", "She", "she"}, {"a violin", "it"}},
		limeric.SchemeGUM:       {{"Mara Quinn", "a judge", "She", "she"}, {"a violin", "it"}},
		limeric.SchemeLitBank:   {{"Mara Quinn", "She", "she"}},
	} {
		var got [][]string
		for _, e := range resolve(t, text, &limeric.Options{Scheme: scheme}).Entities {
			var texts []string
			for _, m := range e.Mentions {
				texts = append(texts, m.Text)
			}
			got = append(got, texts)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q, want %q", scheme, got, want)
		}
	}
}
