package corpus

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"limeric/internal/lang/grammar"
)

// spell gives the text and the answer's mentions.
func spell(w pronounWriter, id, sentence, answer, other string) string {
	d := w.document(problem{ID: id, Sentence: sentence, Option1: other, Option2: answer, Answer: "2"})
	if d == nil {
		return ""
	}
	parts := []string{d.Text}
	for _, m := range d.Entities[0].Mentions {
		parts = append(parts, d.Slice(m.Span))
	}
	return strings.Join(parts, "|")
}

var genders = map[string]grammar.Nominative{"ana": grammar.She, "eva": grammar.She}

func TestABlankGetsThePronounThatFits(t *testing.T) {
	for _, c := range []struct{ sentence, answer, other, want string }{
		{"Ana fed Eva because _ was weak.", "Eva", "Ana", "Ana fed Eva because she was weak.|Eva|she"},
		{"Ana drove Eva. _'s car was new.", "Ana", "Eva", "Ana drove Eva. Her car was new.|Ana|Her"},
		{"The jar broke the tile, as the _ was thin.", "tile", "jar", "The jar broke the tile, as it was thin.|tile|it"},
		{"Pears beat figs. The _ were ripe.", "pears", "figs", "Pears beat figs. They were ripe.|Pears|They"},
		{"Ana fed Eva, and we thanked _ for it.", "Ana", "Eva", ""},
		{"Oak beat pine, so the _ table won.", "oak", "pine", ""},
		{"The jar fell, as the _ was wet.", "shelf", "jar", ""},
	} {
		if got := spell(pronounWriter{genders: genders}, "a-1", c.sentence, c.answer, c.other); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestTwinsGetTheSameDescriptionsInEitherGender(t *testing.T) {
	w, seen := pronounWriter{genders, []string{"baker", "miner"}}, map[string]bool{}
	described := regexp.MustCompile(`^(The (\w+) fed the (\w+) because (s?he) was late\.)\|[Tt]he (\w+)\|`)
	for i := range 40 {
		const sentence = "Ana fed Eva because _ was late."
		a := described.FindStringSubmatch(spell(w, fmt.Sprint(i, "-1"), sentence, "Ana", "Eva"))
		b := described.FindStringSubmatch(spell(w, fmt.Sprint(i, "-2"), sentence, "Eva", "Ana"))
		if a == nil && b == nil {
			continue
		}
		if a == nil || b == nil || a[1] != b[1] || a[5] != a[2] || b[5] != b[3] {
			t.Fatalf("got %q and %q", a, b)
		}
		seen[a[5]+" "+a[4]] = true
	}
	if len(seen) != 4 {
		t.Errorf("got only %v", seen)
	}
}
