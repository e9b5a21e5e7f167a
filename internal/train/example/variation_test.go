package example_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/traintest"
	"limeric/internal/text/segment"
	"limeric/internal/train/example"
)

// varied lists a varied document's words, and then each entity's mentions.
func varied(t *testing.T, v example.Variation, d *doc.Document) string {
	t.Helper()
	segment.Document(d)
	c := v.Apply(d, example.NewNamePool(modeltest.Fast(t).Lexicon), rand.New(rand.NewPCG(1, 2)))[0]
	var out []string
	forms := func(s *doc.Sentence, r doc.Range) {
		for _, w := range s.Words[r.First:r.End] {
			out = append(out, w.Form)
		}
	}
	for _, s := range c.Sentences {
		forms(s, s.All())
	}
	for _, e := range c.Entities {
		out = append(out, "|")
		for _, m := range e.Mentions {
			i, words, _ := c.Locate(m.Span)
			forms(c.Sentences[i], words)
		}
	}
	return strings.Join(out, " ")
}

func TestVariations(t *testing.T) {
	const text = "{0:The nurse} met {1:a man}. {0:She} is sure {1:he} saw {0:her} car and {0:her}."
	for want, v := range map[string]example.Variation{
		"The nurse met a man . He is sure he saw his car and him . | The nurse He his him | a man he": {
			Regender: 1,
		},
		"The nurse met a man . They are sure he saw their car and them . | The nurse They their them | a man he": {
			SingularThey: 1,
		},
		"Nurse met man . She is sure he saw her car and her . | Nurse She her her | man he": {NoArticles: 1},
		"the nurse met a man . she is sure he saw her car and her . | the nurse she her her | a man he": {LowerCase: 1,
			Misname: 1},
	} {
		if got := varied(t, v, traintest.Marked(text)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}

	words := strings.Fields(varied(t, example.Variation{Rename: 1},
		traintest.Marked("{0:Maria} sang. {0:She} left. {0:Maria} won.")))
	if words[0] == "Maria" || words[0] != words[6] ||
		modeltest.Fast(t).Lexicon.FirstName(strings.ToLower(words[0])).Female < 128 {
		t.Errorf("renamed: %q", words)
	}

	d := traintest.Marked("{0:I} left. {1:I} saw {0:you}.")
	d.Turns = []doc.Turn{
		{Span: doc.Span{End: 7}, Speaker: "AnaRoth"}, {Span: doc.Span{Start: 8, End: len(d.Text)}, Speaker: "Ivo"},
	}
	got := varied(t, example.Variation{Labels: 1}, d)
	want := "Ana Roth : I left . Ivo : I saw you . | I you Ana Roth | I Ivo"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
