package study

import (
	"math"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

// harbour has the entities {Ana Roth, She, She} and {a ship, the ship}, and a ship that is another.
func harbour(t *testing.T) Corpus {
	t.Helper()
	d := modeltest.Parsed(t,
		"Ana/NNP/3/nsubj Roth/NNP/1/flat bought/VBD/0/root a/DT/5/det ship/NN/3/obj",
		"She/PRP/2/nsubj sold/VBD/0/root the/DT/4/det ship/NN/2/obj",
		"She/PRP/2/nsubj saw/VBD/0/root another/DT/5/det big/JJ/5/amod ship/NN/2/obj")
	at := func(sentence, first, end int) doc.Mention {
		return doc.Mention{Span: d.Sentences[sentence].Span(doc.Range{First: first, End: end})}
	}
	d.Entities = []doc.Entity{
		{Mentions: []doc.Mention{at(0, 0, 2), at(1, 0, 1), at(2, 0, 1)}},
		{Mentions: []doc.Mention{at(0, 4, 5), at(1, 2, 4)}}, // The first lacks its article.
	}
	return Corpus{Documents: []*doc.Document{d}, Annotation: Gold, Model: modeltest.Fast(t)}
}

// holds returns a check that a report has the lines, whatever their spacing.
func holds(t *testing.T, lines ...string) func(*table.Report, error) {
	return func(r *table.Report, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for line := range strings.Lines(string(r.Text())) {
			text.WriteString("\n" + strings.Join(strings.Fields(line), " "))
		}
		for _, line := range lines {
			if !strings.Contains(text.String(), "\n"+line) {
				t.Errorf("no line starts with %q in\n%s", line, r.Text())
			}
		}
	}
}

func TestCountsByHand(t *testing.T) {
	c := harbour(t)
	holds(t, "gold 1 4 1 2 80.0", "gold 2 5 0 1 100.0")(c.Alignment(t.Context(), Gold))
	holds(t, "ship 1 3 33.3")(c.Heads(t.Context(), 5))
	holds(t,
		"3 long indefinite description 1 16.7 100.0 another big ship", "14 pronoun 2 33.3 0.0 She",
		"2 multi-word name 50 2 0 0 0 0 0 0 0 0 0 0 0 0 0 100", "the rank rises 75.0 4", "the rank stays 25.0 4",
	)(c.Accessibility(t.Context()))
	holds(t, "0 0.0", "1 100.0")(c.Depth(t.Context()))
	if c.Documents[0].Sentences[0].Words[0].Lemma != "" {
		t.Error("a study changed its documents")
	}
}

func TestReplayTellsTheMistakes(t *testing.T) {
	texts, err := harbour(t).texts(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	// The first "She" is missed, the second joins her, and the last ship is conflated.
	var got [][2]int
	texts[0].replay([]int{none, 1, 0, 1, 0, 1}, func(m move) { got = append(got, [2]int{m.made, m.right}) })
	for i, want := range [][2]int{{none, none}, {none, none}, {none, 1}, {1, 1}, {1, 1}, {1, none}} {
		if got[i] != want {
			t.Errorf("mention %d: got %v, want %v", i, got[i], want)
		}
	}
}

func TestChiSquared(t *testing.T) {
	// The cells 30, 10, 20 and 40 expect 20, 20, 30 and 30.
	got, want := chiSquared(30, 40, 50, 100), 100.0/20+100.0/20+100.0/30+100.0/30
	if math.Abs(got-want) > 1e-9 || chiSquared(10, 40, 50, 100) != -got {
		t.Errorf("got %v, want %v", got, want)
	}
	for why, got := range map[string]float64{
		"chance": chiSquared(22, 40, 50, 100), "few expected": chiSquared(9, 9, 50, 100),
		"a constant": chiSquared(50, 100, 50, 100), "nothing": chiSquared(0, 0, 0, 0),
	} {
		if !math.IsNaN(got) {
			t.Errorf("%s gives %v", why, got)
		}
	}
}

func TestAssociation(t *testing.T) {
	c := harbour(t)
	for range 4 {
		c.Documents = append(c.Documents, c.Documents...)
	}
	features, err := Associable("anaphor.head-text", "anaphor.length")
	if err != nil {
		t.Fatal(err)
	}
	// In 48 right reductions the two go together perfectly.
	holds(t, `the mention's head is "ship" the mention has 2 words 16 48`,
		`the mention's head is "she" the mention has 2 words 0 -48`)(c.Association(t.Context(), features))
}

func TestResources(t *testing.T) {
	library := (&verbs.Sources{
		Frames: map[string][]string{"buy": {"Commerce"}, "sell": {"Commerce"}},
		Pairs:  map[[2]string]int{{"buy", "sell"}: 3, {"see", "sell"}: 1},
	}).Compile()
	holds(t, "(mentions) 5 6", "framenet 80.0 66.7", "verb-pairs 3 100.0 4 50.0", "framenet 1 1 0 0",
		"verb-pairs 2 1 0 0")(
		harbour(t).Resources(t.Context(), library, false))
}

func TestWinograd(t *testing.T) {
	schema := func(a, b string) string {
		return "<schema><text><txt1>\nThe cook  thanked the kind fianc\xe9e because</txt1><pron> she " +
			"</pron><txt2>helped.</txt2></text>" +
			"<answers><answer>" + a + "</answer><answer>" + b +
			" </answer></answers><correctAnswer> B. </correctAnswer></schema>"
	}
	docs, leftOut, err := ReadWinograd(strings.NewReader(`<?xml version="1.0" encoding="ISO-8859-1"?><collection>` +
		schema("the cook", "the fianc\xe9e") + schema("the cook", "the maid") + "</collection>"))
	if err != nil || len(docs) != 1 || leftOut != 1 {
		t.Fatalf("got %d documents, %d left out, and %v", len(docs), leftOut, err)
	}
	var got []string
	for _, e := range docs[0].Entities {
		for _, m := range e.Mentions {
			got = append(got, docs[0].Slice(m.Span))
		}
	}
	if got := strings.Join(got, "|"); got != "she|fiancée|The cook" {
		t.Errorf("got %s", got)
	}
	// Only the pronoun is an anaphor, though the second answer follows the first.
	library := (&verbs.Sources{Pairs: map[[2]string]int{{"thank", "help"}: 1}}).Compile()
	holds(t, "verb-pairs 1 100.0 1 100.0")(Corpus{Documents: docs, Annotation: Predicted, Model: modeltest.Fast(t)}.
		Resources(t.Context(), library, true))
}

func TestAnAnswerIsWholeWordsOfAnyAlphabet(t *testing.T) {
	const text = "Zoë met Émile."
	for answer, want := range map[string]string{"Zoë": "Zoë", "young émile": "Émile", "Zo": "", "mile": ""} {
		if got := findAnswer(text, answer); text[got.Start:got.End] != want {
			t.Errorf("%s: got %v", answer, got)
		}
	}
}

// A mention that the model does not have would count as one that it shifted.
func TestTheModelsMovesAreFollowedOnItsOwnTrees(t *testing.T) {
	var docs []*doc.Document
	for _, text := range modeltest.Examples(t) {
		// The annotator is less sure of a scrambled text, so its roundings show.
		words := strings.Fields(text)
		slices.Reverse(words)
		docs = append(docs, &doc.Document{Text: strings.Join(words, " ")})
	}
	c := Corpus{Documents: docs, Annotation: Predicted, Model: modeltest.Fast(t)}
	texts, _, err := c.predicted(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, d := range Predicted.Copies(docs) {
		if err := c.Model.Resolve(t.Context(), d, pipeline.Options{KeepLayers: true}); err != nil {
			t.Fatal(err)
		}
		for j, s := range d.Sentences {
			if !slices.Equal(s.Words, texts[i].Sentences[j].Words) {
				t.Errorf("sentence %d of text %d is annotated in two ways", j, i)
			}
		}
	}
}

func TestEnds(t *testing.T) {
	for n, want := range map[int][]int{
		0: {}, 1: {1, 5}, 2: {1, 2, 4, 5}, 3: {1, 2, 3, 4, 5}, math.MaxInt: {1, 2, 3, 4, 5},
	} {
		if got := ends([]int{1, 2, 3, 4, 5}, n); !slices.Equal(got, want) {
			t.Errorf("%d at each end: got %v", n, got)
		}
	}
}
