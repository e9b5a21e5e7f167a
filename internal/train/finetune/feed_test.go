package finetune

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/finder"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/window"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
	"limeric/internal/train/example"
)

var feedPieces = strings.Fields("[UNK] [CLS] [SEP] [MASK] anna and ben met a friend they liked him thanked . xi")

func feedOf(t *testing.T, corpora []corpus.Corpus, unlabelled ...*doc.Document) *Feed {
	t.Helper()
	vocabulary, err := subword.Open(subword.CompileWordPiece(strings.Join(feedPieces, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	if unlabelled != nil {
		corpora = append(corpora, corpus.Corpus{Documents: unlabelled, Coverage: corpus.Nothing})
	}
	var r Run
	r.Design.Features, r.Design.Windows = []string{"pair.rule-against"}, window.Config{Size: 64}
	r.Design.Finder = finder.Config{Least: [finder.Schemes]float32{0.5, 0.5, 0.5}}
	f, err := newFeed(modeltest.Fast(t), r.design(), vocabulary, corpora)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

type fed struct {
	*testing.T
	safetensors.Set
}

// ask gives the feed what the finder predicts for the text, if there is a finder.
func ask(t *testing.T, f *Feed, r Request, finder ...func(fed) safetensors.Set) fed {
	t.Helper()
	batch, set, err := f.Batch(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	var predicted safetensors.Set
	for _, predict := range finder {
		predicted = predict(fed{t, set})
	}
	links, err := batch.Links(predicted)
	if err != nil {
		t.Fatal(err)
	}
	set.Add("", links)
	return fed{t, set}
}

func (b fed) rows(name string) [][]int32 {
	b.Helper()
	shape := b.Set[name].Shape
	return slices.Collect(slices.Chunk(safetensors.Values[int32](&safetensors.Reader{Set: b.Set}, name, shape...),
		append(shape, 1)[1]))
}

func (b fed) word(i int32) string { return feedPieces[b.rows("tokens")[b.rows("word_token")[i][0]][0]] }

// mention spells one with its anchor marked.
func (b fed) mention(i int32) string {
	var words []string
	at := b.rows("mention_words")[i]
	for w := at[1]; w <= at[2]; w++ {
		words = append(words, map[bool]string{true: "*"}[w == at[0]]+b.word(w))
	}
	return strings.Join(words, " ")
}

// moves spells the mentions, and the right reductions.
func (b fed) moves() (mentions, links []string) {
	for i := range b.rows("mention_words") {
		mentions = append(mentions, b.mention(int32(i)))
	}
	for _, pair := range b.rows("pairs") {
		if decision := b.rows("decisions")[pair[0]]; pair[3] == 1 && decision[1] == 0 {
			links = append(links, b.mention(decision[0])+" is "+b.mention(pair[2]))
		}
	}
	return mentions, links
}

func friends() *doc.Document {
	d := &doc.Document{ID: "a", Text: "Anna and Ben met a friend. They liked him."}
	for _, phrases := range [][]string{{"Anna and Ben", "They"}, {"a friend", "him"}} {
		var e doc.Entity
		for _, phrase := range phrases {
			at := strings.Index(d.Text, phrase)
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: at, End: at + len(phrase)}})
		}
		d.Entities = append(d.Entities, e)
	}
	return d
}

func TestFeedGivesMentionsAndRightMoves(t *testing.T) {
	for scheme, want := range map[scorer.Scheme][]string{
		scorer.OntoNotes: {"anna *and ben", "*anna", "*ben", "a *friend", "*they", "*him"},
		scorer.LitBank:   {"anna *and ben", "a *friend", "*they", "*him"},
	} {
		b := ask(t, feedOf(t, []corpus.Corpus{{Documents: []*doc.Document{friends()}, Scheme: scheme}}),
			Request{Texts: [][2]int{{0, -1}}})
		mentions, links := b.moves()
		if !slices.Equal(mentions, want) || len(b.rows("targets")) != len(want) ||
			!slices.Equal(links, []string{"*they is anna *and ben", "*him is a *friend"}) {
			t.Errorf("scheme %d: got %q and %q", scheme, mentions, links)
		}
	}
}

func TestOnlyTheEncoderMissesAMaskedWord(t *testing.T) {
	f := feedOf(t, []corpus.Corpus{{Documents: []*doc.Document{friends()}}})
	request := Request{Texts: [][2]int{{0, 0}}}
	plain := ask(t, f, request)
	f.examples.Mask = 50
	masked := ask(t, f, request)
	if plain.word(0) != "anna" || masked.word(0) != "[MASK]" ||
		!bytes.Equal(plain.Set["pair_rows"].Data, masked.Set["pair_rows"].Data) {
		t.Errorf("got %q and %q, or other features", plain.word(0), masked.word(0))
	}
	if asItIs := ask(t, f, Request{Texts: [][2]int{{0, -1}}}); asItIs.word(0) != "anna" {
		t.Errorf("got %q", asItIs.word(0))
	}
}

func TestTwoAnnotationsShareTheirWords(t *testing.T) {
	f := feedOf(t, []corpus.Corpus{
		{Documents: []*doc.Document{friends()}}, {Documents: []*doc.Document{friends()}, Scheme: scorer.GUM},
	})
	b := ask(t, f, Request{Texts: [][2]int{{0, -1}}})
	if len(f.Texts) != 1 || len(b.rows("marked")) != 2*len(b.rows("word_token")) {
		t.Errorf("got %d texts, and %d words marked", len(f.Texts), len(b.rows("marked")))
	}
}

func TestGUMLendsItsPeopleToLitBank(t *testing.T) {
	typed := friends()
	typed.Entities[0].Type, typed.Entities[1].Type = "person", "animal"
	f := feedOf(t, []corpus.Corpus{
		{Documents: []*doc.Document{friends()}}, {Documents: []*doc.Document{typed}, Scheme: scorer.GUM},
	})
	b := ask(t, f, Request{Texts: [][2]int{{0, -1}}, Borrow: true})
	var anchors []string
	for _, target := range b.rows("targets") {
		if marked := b.rows("marked")[target[0]]; marked[1] == int32(scorer.LitBank) {
			anchors = append(anchors, b.word(marked[0]))
		}
	}
	if !slices.Equal(anchors, []string{"and", "they"}) {
		t.Errorf("got %q", anchors)
	}
}

func TestTheScorerMeetsTheFindersMistakes(t *testing.T) {
	// It takes "met" and "friend" for mentions of one word each, and misses the rest.
	wrong := func(b fed) safetensors.Set {
		const reach = 101
		words := len(b.rows("marked"))
		outputs, distances := make([]float32, words*finder.Outputs), slices.Repeat([]float32{-9}, finder.Schemes*2*reach)
		for i := range words {
			if outputs[(i+1)*finder.Outputs-1] = -9; b.word(int32(i)) == "met" || b.word(int32(i)) == "friend" {
				outputs[(i+1)*finder.Outputs-1] = 9
			}
		}
		for i := 0; i < len(distances); i += reach {
			distances[i] = 9
		}
		return safetensors.Set{
			"outputs": safetensors.Of(outputs, finder.Outputs), "finder.distances": safetensors.Of(distances, 2, reach),
		}
	}
	f := feedOf(t, []corpus.Corpus{{Documents: []*doc.Document{friends()}, Scheme: scorer.LitBank}})
	mentions, links := ask(t, f, Request{Texts: [][2]int{{0, -1}}}, wrong).moves()
	if !slices.Equal(mentions, []string{"anna *and ben", "*met", "*friend", "*they", "*him"}) ||
		!slices.Equal(links, []string{"*they is anna *and ben", "*him is *friend"}) {
		t.Errorf("got %q and %q", mentions, links)
	}
}

func TestAVariantKeepsItsWords(t *testing.T) {
	d := &doc.Document{Text: "Anna met Ben. They met. They liked him. They thanked him."}
	d.Entities = append(d.Entities, doc.Entity{
		Mentions: []doc.Mention{{Span: doc.Span{Start: 14, End: 18}}, {Span: doc.Span{Start: 24, End: 28}}},
	})
	f := feedOf(t, []corpus.Corpus{{Documents: []*doc.Document{d}}})
	f.examples = Examples{OwnMoves: 1, Variation: example.Variation{Excerpts: 0.5, LowerCase: 0.5, Reparse: 0.5}}
	seen := map[string]bool{}
	for variant := range 8 {
		batch := func(seed uint64) fed { return ask(t, f, Request{Texts: [][2]int{{0, variant}}, Seed: seed}) }
		first := batch(1)
		if !bytes.Equal(first.Encode(), batch(1).Encode()) ||
			!bytes.Equal(first.Set["tokens"].Data, batch(2).Set["tokens"].Data) {
			t.Error("a batch depends on more than its request, or its words on the seed")
		}
		seen[string(first.Set["tokens"].Data)] = true
	}
	if len(seen) == 1 {
		t.Error("all variants are the same")
	}
	if _, _, err := f.Batch(t.Context(), Request{Texts: [][2]int{{99}}}); err == nil {
		t.Error("a text that is not there was fed")
	}
}

func TestOnlyRepeatedNamesAreMasked(t *testing.T) {
	f := feedOf(t, []corpus.Corpus{{Documents: []*doc.Document{friends()}}}, &doc.Document{
		Text: "Anna met Ben. Ben thanked Anna.",
	})
	masks := 0
	for seed := range uint64(8) {
		b := ask(t, f, Request{Texts: [][2]int{{1, int(seed)}}})
		for _, row := range b.rows("clozes") {
			masks++
			same := map[int32]string{2: "*ben", 3: "*anna"}[row[0]] == b.mention(row[1])
			if b.mention(row[0]) != "*[MASK]" || row[0] < 2 || same != (row[2] == 1) {
				t.Errorf("got %v for %s and %s", row, b.mention(row[0]), b.mention(row[1]))
			}
		}
	}
	if masks == 0 {
		t.Error("nothing was masked")
	}
}

func TestSectionsKeepTheirOwnMentions(t *testing.T) {
	d := friends()
	feedOf(t, []corpus.Corpus{{Documents: []*doc.Document{d}}})
	part := section(example.Source{Document: d, Words: 3 * sectionWords}, 1, rand.New(rand.NewPCG(1, 1)))
	if len(part.Sentences) != 1 || len(part.Entities) != 2 || len(part.Entities[0].Mentions) != 1 {
		t.Errorf("got %+v", part)
	}
}

func TestATeachersLabelsBringTheirConfidencesAndVectors(t *testing.T) {
	d, spool := friends(), new(corpus.Spool)
	defer spool.Close()
	d.Entities[1].Mentions[1].Confidence = 0.25
	vectors := make([]int8, 11*distil.Width)
	vectors[10*distil.Width] = 1 / distil.Unit
	if err := spool.Add(d, vectors); err != nil {
		t.Fatal(err)
	}
	b := ask(t, feedOf(t, []corpus.Corpus{{Labelled: spool}}), Request{Texts: [][2]int{{0, -1}}})
	weights := map[string]int32{}
	for _, decision := range b.rows("decisions") {
		weights[b.mention(decision[0])] = decision[3]
	}
	got := safetensors.Values[float32](&safetensors.Reader{Set: b.Set}, "vectors", 11, distil.Width)
	if weights["*him"] != 25 || weights["*they"] != 80 || b.word(b.rows("taught")[10][0]) != "." ||
		got[10*distil.Width] != 1 {
		t.Errorf("got the weights %v, and vectors for %v", weights, b.rows("taught"))
	}
}
