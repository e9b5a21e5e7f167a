package limeric_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"limeric"
	"limeric/markup"
	"limeric/model/fast"
)

func defaultModel(t *testing.T) *limeric.Model {
	t.Helper()
	m, err := limeric.Fast()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// mentionsOf lists each entity's mentions, as "mention|mention".
func mentionsOf(d *limeric.Document, err error) string {
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, e := range d.Entities {
		var texts []string
		for _, m := range e.Mentions {
			texts = append(texts, d.Text[m.StartByte:m.EndByte])
		}
		all = append(all, strings.Join(texts, "|"))
	}
	return strings.Join(all, " ")
}

func TestAModelLoadsFromBytesAndFromAFileSystem(t *testing.T) {
	fsys := fstest.MapFS{"m": {Data: fast.Bytes()}, "cut": {Data: fast.Bytes()[:1000]}}
	unaligned := append([]byte{0}, fast.Bytes()...)[1:]
	for name, open := range map[string]func() (*limeric.Model, error){
		"Load":   func() (*limeric.Model, error) { return limeric.Load(unaligned) },
		"OpenFS": func() (*limeric.Model, error) { return limeric.OpenFS(fsys, "m") },
	} {
		m, err := open()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := mentionsOf(m.Resolve(t.Context(), "Noor lost her key.", nil)); got != "Noor|her" {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if _, err := limeric.OpenFS(fsys, "gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := limeric.OpenFS(fsys, "cut"); err == nil || !strings.HasPrefix(err.Error(), "limeric: cut: ") {
		t.Errorf("a damaged file: %v", err)
	}
	if _, err := limeric.Load(nil); err == nil {
		t.Error("no bytes gave a model")
	}
}

func TestGivenMentionsAndMarkup(t *testing.T) {
	const text = "Noor lost her key, and *she* typed `her`. It was gone."
	type spans = []limeric.Span
	for _, c := range []struct {
		opts limeric.Options
		want string
	}{
		{limeric.Options{Mentions: spans{spanOf(text, "her"), spanOf(text, "Noor")}}, "Noor|her"},
		{limeric.Options{Mentions: spans{}, Singletons: true}, ""},
		{limeric.Options{Mentions: spans{{StartByte: 50, EndByte: 60}}},
			"limeric: the mention 50-60 is empty, or outside the text of 54 bytes"},
		{limeric.Options{Mentions: spans{}, Markup: markup.Markdown},
			"limeric: a text in markup can have no turns, sentences, given mentions or spans in its hints"},
	} {
		if got := mentionsOf(defaultModel(t).Resolve(t.Context(), text, &c.opts)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	for text, language := range map[string]limeric.Markup{
		"**Noor** lost [her](her.md) key.":                   markup.Markdown,
		`<p><b>Noor</b> lost <a href="her">her</a> key.</p>`: markup.HTML,
	} {
		opts := &limeric.Options{Markup: language}
		if got := mentionsOf(defaultModel(t).Resolve(t.Context(), text, opts)); got != "Noor|her" {
			t.Errorf("%s: got %q", text, got)
		}
		refused := false
		for _, err := range defaultModel(t).Stream(t.Context(), strings.NewReader(text), opts) {
			refused = err != nil
		}
		if !refused {
			t.Error("a stream took markup")
		}
	}
}

func TestResolveWordsKeepsTheCallersSplit(t *testing.T) {
	sentences := [][]string{{"Noor", "repairs", "violins"}, {"Her", "shop", "is", "small"}}
	d, err := defaultModel(t).ResolveWords(t.Context(), sentences, nil)
	if got := mentionsOf(d, err); got != "Noor|Her" {
		t.Fatalf("got %q", got)
	}
	if d.Text != "Noor repairs violins\nHer shop is small" || d.Entities[0].Mentions[1].Sentence != 1 {
		t.Errorf("got %+v", d)
	}
	if _, err := defaultModel(t).ResolveWords(t.Context(), [][]string{{"a", ""}}, nil); err == nil {
		t.Error("an empty word was taken")
	}
}

func TestRewriteTurnsNamesTheSpeakers(t *testing.T) {
	turns := []limeric.Turn{{Speaker: "Ana", Text: "I sold the van."}, {Speaker: "Leo", Text: "I bought a bike."}}
	r, err := defaultModel(t).RewriteTurns(t.Context(), turns, &limeric.RewriteOptions{Dialogue: true})
	if err != nil || r.Rewritten != "Ana sold the van.\nLeo bought a bike." {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAGazetteerHoldsBesideACallsHints(t *testing.T) {
	g, err := limeric.NewGazetteer([]limeric.EntityHint{{ID: "k", Aliases: []string{"Kestrel", "the boss"}}})
	if err != nil {
		t.Fatal(err)
	}
	own := limeric.Hints{Entities: []limeric.EntityHint{{ID: "p", Aliases: []string{"Pat"}}}}
	opts := &limeric.Options{Gazetteer: g, Hints: own}
	d, err := defaultModel(t).Resolve(t.Context(), "Kestrel is late. The boss called Pat.", opts)
	if err != nil || hinted(d) != "k:Kestrel|The boss p:Pat" {
		t.Errorf("got %+v, %v", d, err)
	}
	for why, entities := range map[string][]limeric.EntityHint{
		"a span": {{ID: "a", Mentions: []limeric.Span{{EndByte: 1}}}},
		"no id":  {{Aliases: []string{"Ana"}}},
	} {
		if _, err := limeric.NewGazetteer(entities); err == nil {
			t.Errorf("an entity with %s was taken", why)
		}
	}
}

func TestIsForeign(t *testing.T) {
	if !limeric.IsForeign("Ana compró el faro. Ella contrató a un carpintero.") ||
		limeric.IsForeign("Ana bought the lighthouse.") {
		t.Error("Spanish and English are not told apart")
	}
}
