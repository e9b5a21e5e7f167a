package annotate_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/annotate"
	"limeric/internal/text/segment"
)

func annotated(t *testing.T, text string) annotate.Sentence {
	t.Helper()
	return modeltest.Fast(t).Annotator.Annotate(slices.Collect(segment.Sentences(text, nil))[0])
}

func layers(s annotate.Sentence) string {
	var words []string
	for _, w := range s.Words {
		words = append(words, fmt.Sprintf("%s/%s/%s/%d/%s", w.Lemma, w.UPOS, w.XPOS, w.Head+1, w.Deprel))
	}
	return strings.Join(words, " ")
}

func TestLayers(t *testing.T) {
	want := "the/DET/DT/2/det child/NOUN/NNS/3/nsubj carry/VERB/VBD/0/root their/PRON/PRP$/5/nmod:poss " +
		"box/NOUN/NNS/3/obj " +
		"to/ADP/IN/7/case Oslo/PROPN/NNP/3/obl ./PUNCT/./3/punct"
	if got := layers(annotated(t, "The children carried their boxes to Oslo.")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNames(t *testing.T) {
	s := annotated(t, "Dr. Mei Tanaka left Microsoft and moved to New Zealand.")
	var got []string
	for _, name := range s.Names {
		got = append(got, fmt.Sprint(name.Range, name.Type))
	}
	if want := []string{"{1 3}person", "{4 5}organization", "{8 10}place"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTypographyChangesNothing(t *testing.T) {
	plain := annotated(t, `"René didn't find it," she said.`)
	typeset := annotated(t, "“Rene\u0301 didn’t ﬁnd it,” she said.")
	if layers(plain) != layers(typeset) {
		t.Errorf("%s\n%s", layers(plain), layers(typeset))
	}
}

func TestOwnLayersAreKept(t *testing.T) {
	s := modeltest.Parsed(t, "Time/VB/0/root flies/NNS/1/obj").Sentences[0]
	s.Names, s.Words[0].Lemma = []doc.Name{{Range: doc.Range{End: 1}, Type: "ORG"}}, "own"
	got := modeltest.Fast(t).Annotator.Annotate(s)
	want := "own/VERB/VB/0/root fly/NOUN/NNS/1/obj"
	if layers(got) != want || len(s.Names) != 1 || s.Names[0].Type != "ORG" {
		t.Errorf("got %s with names %v, want %s", layers(got), s.Names, want)
	}
}

func TestVeryLongSentenceHasOneRoot(t *testing.T) {
	s := modeltest.Parsed(t, strings.Repeat("the/DT dog/NN barks/VBZ and/CC ", 130)).Sentences[0]
	modeltest.Fast(t).Annotator.Annotate(s)
	roots := 0
	for _, w := range s.Words {
		if w.Head == doc.Root {
			roots++
		}
	}
	if !s.Parsed() || roots != 1 {
		t.Errorf("parsed: %v, with %d roots", s.Parsed(), roots)
	}
}

func TestASentenceIsTheSameInAnyCompany(t *testing.T) {
	text := strings.Join(modeltest.Examples(t), "\n\n") + "\n\n" + strings.Repeat("the dog barks and ", 130)
	split := func() []*doc.Sentence { return slices.Collect(segment.Sentences(text, nil)) }
	whole := modeltest.Fast(t).Annotator
	for _, a := range []*annotate.Annotator{whole, whole.Coarse(), whole.Caching(100)} {
		together := a.AnnotateAll(t.Context(), split())
		again := a.AnnotateAll(t.Context(), split())
		for i, s := range split() {
			if alone := a.Annotate(s); !reflect.DeepEqual(alone, together[i]) || !reflect.DeepEqual(alone, again[i]) {
				t.Fatalf("alone    %s\ntogether %s", layers(alone), layers(together[i]))
			}
		}
	}
}

func TestARoomKeepsNothingOfEarlierSentences(t *testing.T) {
	a, room := modeltest.Fast(t).Annotator, new(annotate.Room)
	for _, text := range []string{"The children carried their boxes to Oslo. It rained.", "Ana left.", "So did we all."} {
		got := a.AnnotateIn(t.Context(), room, slices.Collect(segment.Sentences(text, nil)))
		if want := a.AnnotateAll(t.Context(), slices.Collect(segment.Sentences(text, nil))); !reflect.DeepEqual(got, want) {
			t.Errorf("%q differs", text)
		}
	}
}
