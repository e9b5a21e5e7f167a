package naming

import (
	"strings"
	"testing"

	"limeric/internal/doc"
)

func TestKey(t *testing.T) {
	const text = "Ana Ruiz, the pilot, lost her keys. They fell. It rained."
	at := func(words string) doc.Span {
		return doc.Span{Start: strings.Index(text, words), End: strings.Index(text, words) + len(words)}
	}
	key := NewKey(&doc.Document{Text: text, Entities: []doc.Entity{
		{Mentions: []doc.Mention{{Span: at("Ana Ruiz, the pilot")}, {Span: at("her")}}},
		{Mentions: []doc.Mention{{Span: at("her keys")}, {Span: at("They")}}},
	}})
	for _, c := range []struct {
		pronoun, name string
		right         bool
	}{
		{"her", "Ruiz’s", true}, {"her", "This pilot's", true}, {"her", "the keys'", false}, {"They", "The keys", true},
		{"They", "Ana's keys", false}, {"It", "Ana", false},
	} {
		if key.Right(at(c.pronoun), c.name) != c.right {
			t.Errorf("%s as %s is not judged %v", c.pronoun, c.name, c.right)
		}
	}
	if got := key.Nameable(); got != 2 {
		t.Errorf("%d pronouns have a name, want 2", got)
	}
}

func TestCases(t *testing.T) {
	all := ParseCases("# {it=no}\n\nOne.\\nTwo. >> Is {it=Lima|the city} far? {It=} rains.\n")
	if len(all) != 1 || all[0].Context != "One.\nTwo." || all[0].Text != "Is it far? It rains." {
		t.Fatalf("got %+v", all)
	}
	named, left := all[0].Marks[0], all[0].Marks[1]
	if left.Span != (doc.Span{Start: 11, End: 13}) {
		t.Errorf("the second mark is at %v", left.Span)
	}
	got := [...]Verdict{named.Judge("The City"), named.Judge("Peru"), named.Judge(""), left.Judge(""), left.Judge("Lima")}
	if got != [...]Verdict{Right, Wrong, Left, Right, Wrong} {
		t.Errorf("got %v", got)
	}
}
