package window_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/doc"
	"limeric/internal/nn/subword"
	"limeric/internal/testutil/proptest"
	"limeric/internal/text/segment"
	"limeric/internal/text/window"
)

var pieces = strings.Fields("[UNK] [CLS] [SEP] [MASK] a b ##a ##b . ' don t cannot i go [ ] sep")

func vocabulary(t *testing.T) *subword.Vocabulary {
	t.Helper()
	v, err := subword.Open(subword.CompileWordPiece(strings.Join(pieces, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func spell(tokens []window.Token) string {
	var names []string
	for _, t := range tokens {
		names = append(names, pieces[t.ID])
	}
	return strings.Join(names, " ")
}

func sentences(text string) []*doc.Sentence { return slices.Collect(segment.Sentences(text, nil)) }

func TestWordsAreReadAsWritten(t *testing.T) {
	for _, c := range []struct {
		text, tokens string
		words        []int
	}{
		{"I don’t go.", "[CLS] i don ' t go . [SEP]", []int{1, 2, 3, 5, 6}},
		{"I cannot go", "[CLS] i cannot go [SEP]", []int{1, 2, 2, 3}},
		{"a [SEP] b", "[CLS] a [ sep ] b [SEP]", []int{1, 2, 3, 4, 5}},
		{strings.Repeat("a", 50), "[CLS] a" + strings.Repeat(" ##a", 11) + " [SEP]", []int{1}},
	} {
		parts := window.New(window.Config{Size: 32}, vocabulary(t)).Passage(sentences(c.text))
		if len(parts) != 1 || spell(parts[0].Tokens) != c.tokens || !slices.Equal(parts[0].Words, c.words) {
			t.Errorf("%q: got %s with words at %v", c.text, spell(parts[0].Tokens), parts[0].Words)
		}
	}
}

func TestShapesTellCaseAndPlace(t *testing.T) {
	shapes := map[uint8]bool{}
	tokens := window.New(window.Config{Size: 32}, vocabulary(t)).Passage(sentences("Ab ab AB aB"))[0].Tokens
	for _, token := range tokens[1 : len(tokens)-1] {
		shapes[token.Shape] = true
	}
	if len(shapes) != 8 {
		t.Errorf("got %v", tokens)
	}
}

func TestARestartRepeatsNothing(t *testing.T) {
	l := window.New(window.Config{Size: 12, Overlap: 5}, vocabulary(t))
	l.Passage(sentences("I go"))
	l.Restart()
	got := l.Passage(sentences("A b a."))[0]
	if got.Window != 1 || spell(got.Tokens) != "[CLS] a b a . [SEP]" || got.Tokens[1].Block != 0 {
		t.Errorf("got %v", got)
	}
}

func TestAWindowRepeatsTheEndOfTheLast(t *testing.T) {
	l := window.New(window.Config{Size: 12, Overlap: 5}, vocabulary(t))
	l.Passage(sentences("I go."))
	second := l.Passage(sentences("A b a."))[0]
	if spell(second.Tokens) != "[CLS] i go . [SEP] a b a . [SEP]" || second.Tokens[4].Block != 0 ||
		second.Tokens[5].Block != 1 {
		t.Errorf("got %v", second)
	}
	third := l.Passage(sentences("I go."))[0]
	if third.Window != 1 || spell(third.Tokens) != "[CLS] a b a . i go . [SEP]" || third.Tokens[8].Block != 0 {
		t.Errorf("got %s", spell(third.Tokens))
	}
}

func TestEveryWordHasAPlace(t *testing.T) {
	v := vocabulary(t)
	proptest.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(8, 40).Draw(t, "size")
		l := window.New(window.Config{Size: size, Overlap: rapid.IntRange(0, size/2).Draw(t, "overlap")}, v)
		earlier := window.Part{}
		for _, text := range rapid.SliceOfN(rapid.StringMatching(`([AB]\. |a |b |abab |baaaaaaaaaaaaaaaa ){1,40}`), 1, 5).
			Draw(t, "passages") {
			var want, got []byte
			passage := sentences(text)
			for _, s := range passage {
				for _, w := range s.Words {
					want = append(want, strings.ToLower(w.Form)[0])
				}
			}
			for _, part := range l.Passage(passage) {
				if len(part.Tokens) > size ||
					part.Window == earlier.Window && !slices.Equal(part.Tokens[:len(earlier.Tokens)], earlier.Tokens) {
					t.Fatalf("%v follows %v", part, earlier)
				}
				for _, at := range part.Words {
					got = append(got, strings.TrimPrefix(pieces[part.Tokens[at].ID], "##")[0])
				}
				earlier = part
			}
			if string(got) != string(want) {
				t.Fatalf("the words start with %q, and their tokens with %q", want, got)
			}
		}
	})
}

// A stream has such a passage for each flush, and a whole text has none.
func TestAnEmptyPassageChangesNothing(t *testing.T) {
	l := window.New(window.Config{Size: 32}, vocabulary(t))
	for _, text := range []string{"", "I go.", ""} {
		if parts := l.Passage(sentences(text)); text == "" && parts != nil {
			t.Errorf("got %v", parts)
		}
	}
	if got := spell(l.Passage(sentences("A b."))[0].Tokens); got != "[CLS] i go . [SEP] a b . [SEP]" {
		t.Errorf("got %s", got)
	}
}
