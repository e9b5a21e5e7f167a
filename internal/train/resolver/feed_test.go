package resolver

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/testutil/modeltest"
)

var feedPieces = strings.Fields("[UNK] [CLS] [SEP] [MASK] anna and ben met a friend they liked him thanked . xi")

func newFeed(t *testing.T, corpora []Corpus, unlabelled ...*doc.Document) *Feed {
	t.Helper()
	vocabulary, err := subword.Open(subword.Compile(strings.Join(feedPieces, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	f, err := NewFeed(modeltest.Fast(t), vocabulary, corpora, unlabelled)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

type fed struct {
	*testing.T
	safetensors.Set
}

func ask(t *testing.T, f *Feed, r Request) fed {
	t.Helper()
	set, err := f.Batch(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return fed{t, set}
}

func (b fed) rows(name string) [][]int32 {
	b.Helper()
	shape := b.Set[name].Shape
	return slices.Collect(slices.Chunk(safetensors.Values[int32](&safetensors.Reader{Set: b.Set}, name, shape...), append(shape, 1)[1]))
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
		b := ask(t, newFeed(t, []Corpus{{Documents: []*doc.Document{friends()}, Scheme: scheme}}), Request{Texts: []int{0}, Plain: true})
		var mentions, links []string
		for i := range b.rows("mention_words") {
			mentions = append(mentions, b.mention(int32(i)))
		}
		for _, pair := range b.rows("pairs") {
			if decision := b.rows("decisions")[pair[0]]; pair[3] == 1 && decision[1] == 0 {
				links = append(links, b.mention(decision[0])+" is "+b.mention(pair[2]))
			}
		}
		if !slices.Equal(mentions, want) || len(b.rows("targets")) != len(want) || !slices.Equal(links, []string{"*they is anna *and ben", "*him is a *friend"}) {
			t.Errorf("scheme %d: got %q and %q", scheme, mentions, links)
		}
	}
}

func TestTwoAnnotationsShareTheirWords(t *testing.T) {
	f := newFeed(t, []Corpus{{Documents: []*doc.Document{friends()}}, {Documents: []*doc.Document{friends()}, Scheme: scorer.GUM}})
	if b := ask(t, f, Request{Texts: []int{0}, Plain: true}); len(f.Texts) != 1 || len(b.rows("marked")) != 2*len(b.rows("word_token")) {
		t.Errorf("got %d texts, and %d words marked", len(f.Texts), len(b.rows("marked")))
	}
}

func TestGUMLendsItsPeopleToLitBank(t *testing.T) {
	typed := friends()
	typed.Entities[0].Type, typed.Entities[1].Type = "person", "animal"
	f := newFeed(t, []Corpus{{Documents: []*doc.Document{friends()}}, {Documents: []*doc.Document{typed}, Scheme: scorer.GUM}})
	b := ask(t, f, Request{Texts: []int{0}, Plain: true, Borrow: true})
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

func TestFeedRepeatsItselfAndVaries(t *testing.T) {
	f := newFeed(t, []Corpus{{Documents: stories("Anna", "Mary", "Rosa")}})
	batch := func(seed uint64) []byte { return ask(t, f, Request{Texts: []int{0, 1, 2}, Seed: seed}).Encode() }
	if first := batch(1); bytes.Equal(first, batch(2)) || !bytes.Equal(first, batch(1)) {
		t.Error("a batch depends on more than its seed, or not on that")
	}
	if _, err := f.Batch(t.Context(), Request{Texts: []int{99}}); err == nil {
		t.Error("a text that is not there was fed")
	}
}

func TestOnlyRepeatedNamesAreMasked(t *testing.T) {
	f := newFeed(t, []Corpus{{Documents: []*doc.Document{friends()}}}, &doc.Document{Text: "Anna met Ben. Ben thanked Anna."})
	masks := 0
	for seed := range uint64(8) {
		b := ask(t, f, Request{Texts: []int{1}, Seed: seed})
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
	newFeed(t, []Corpus{{Documents: []*doc.Document{d}}})
	part := section(source{document: d, words: 3 * sectionWords}, rand.New(rand.NewPCG(1, 1)))
	if len(part.Sentences) != 1 || len(part.Entities) != 2 || len(part.Entities[0].Mentions) != 1 {
		t.Errorf("got %+v", part)
	}
}
