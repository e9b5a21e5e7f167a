package headword

import (
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
)

const text = "The old mayor of Lima and Ana Silva 's son both left ."

func read(t *testing.T, path string) (first *doc.Document) {
	t.Helper()
	for d, err := range format.Documents([]string{path}, format.ReadOptions{}) {
		if err != nil || d.Text != text {
			t.Fatalf("%s: %v, %v", path, d, err)
		}
		first = d
	}
	return first
}

func wordsOf(f *Finder, phrase string) doc.Range {
	start := strings.Index(text, phrase)
	r, _ := f.Cover(doc.Span{Start: start, End: start + len(phrase)})
	return r
}

func TestHeads(t *testing.T) {
	plain := &doc.Document{Text: text}
	dependencies, phrases := New(plain, read(t, "testdata/mayor.conllu")), New(read(t, "testdata/mayor.conll"), plain)
	guessed := New(plain)
	if dependencies.Source != Dependencies || phrases.Source != Phrases || guessed.Source != WordOrder {
		t.Fatalf("the sources are %s, %s and %s", dependencies.Source, phrases.Source, guessed.Source)
	}
	for _, c := range []struct{ phrase, highest, collins, berkeley, guess string }{
		{"The old mayor", "mayor", "mayor", "mayor", "mayor"},
		{"Ana Silva", "Ana", "Silva", "Silva", "Silva"},
		{"Ana Silva 's", "Ana", "Silva", "'s", "Silva"},
		{"Ana Silva 's son", "son", "son", "son", "son"},
		{"old mayor of Lima", "mayor", "mayor", "Lima", "mayor"},
		{"The old mayor of Lima and Ana Silva 's son", "mayor", "mayor", "son", "mayor"},
		{text, "left", "left", "left", "mayor"},
	} {
		expect := func(f *Finder, head int, want string) {
			t.Helper()
			if got := f.Word(head).Form; got != want {
				t.Errorf("from %s, the head of %q is %q, want %q", f.Source, c.phrase, got, want)
			}
		}
		for f, want := range map[*Finder]string{dependencies: c.highest, phrases: c.collins} {
			head, ok := f.Highest(wordsOf(f, c.phrase))
			if !ok {
				t.Errorf("%s give %q no head", f.Source, c.phrase)
			}
			expect(f, head, want)
			expect(f, f.Berkeley(wordsOf(f, c.phrase)), c.berkeley)
		}
		expect(guessed, guessed.Berkeley(wordsOf(guessed, c.phrase)), c.guess)
	}
}

func TestWithoutTreesOnlyAWordHasAKnownHead(t *testing.T) {
	f := New(&doc.Document{Text: text})
	if _, ok := f.Highest(wordsOf(f, "old mayor")); ok {
		t.Error("two words have a head")
	}
	if head, ok := f.Highest(wordsOf(f, "Lima")); !ok || f.Word(head).Form != "Lima" {
		t.Errorf("one word has head %d, %v", head, ok)
	}
}

func TestHeadOfADiscontinuousMention(t *testing.T) {
	f := New(read(t, "testdata/mayor.conllu"))
	if head, _ := f.Highest(wordsOf(f, "of Lima"), wordsOf(f, "son both")); f.Word(head).Form != "both" {
		t.Errorf("the head is %q", f.Word(head).Form)
	}
}
