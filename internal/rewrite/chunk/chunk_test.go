package chunk

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"limeric/internal/text/segment"
)

func pieces(text string, size int) (all []string) {
	var sentences []Sentence
	for s := range segment.Sentences(text, nil) {
		sentences = append(sentences, Sentence{s.Span(s.All()), s.NewParagraph, s.Label})
	}
	for _, span := range Cut(text, sentences, size) {
		all = append(all, text[span.Start:span.End])
	}
	return all
}

func TestCutsFallInTheBestPlaces(t *testing.T) {
	for _, c := range []struct {
		size int
		want []string
	}{
		{30, []string{"It rains.\n\nWe wait.", "\n\n", "Ana came. Leo left."}},
		{20, []string{"It rains. We wait.", " ", "Ana came."}},
		{9, []string{"One long", " ", "sentence", " ", "here."}},
		{3, []string{"Zoë", "", "ëë"}},
		{30, []string{"It rains.", "\r\n\r\n", "Later\r\n\r\nAna came home."}},
		{30, []string{"Later\n\nAna came home.", " ", "Leo left at noon."}},
		{30, []string{"Ana: I am late.", "\n", "Leo: So am I, I think."}},
	} {
		text := strings.Join(c.want, "")
		want := slices.DeleteFunc(c.want, func(s string) bool { return strings.TrimSpace(s) == "" })
		if got := pieces(" "+text+"\n", c.size); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestChunksFitAndLoseOnlyBlanks(t *testing.T) {
	parts := rapid.SampledFrom([]string{
		"Ana", "went", ".", " ", " ", "\n", "\n\n", "\u00a0", "🙂", "<p>", "\xff", "Leo:", "\f",
	})
	rapid.Check(t, func(t *rapid.T) {
		text, size := strings.Join(rapid.SliceOf(parts).Draw(t, "text"), ""), rapid.IntRange(1, 30).Draw(t, "size")
		all := pieces(text, size)
		for _, p := range all {
			if p == "" || p != strings.TrimSpace(p) || utf8.RuneCountInString(p) > size {
				t.Fatalf("a chunk is %q", p)
			}
		}
		solid := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if solid(strings.Join(all, " ")) != solid(text) {
			t.Fatalf("the chunks are %q", all)
		}
	})
}
