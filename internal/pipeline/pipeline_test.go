package pipeline_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/model/fast"
)

func resolve(t *testing.T, d *doc.Document, opts pipeline.Options) *doc.Document {
	t.Helper()
	if err := modeltest.Fast(t).Resolve(t.Context(), d, opts); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestOwnCoreferenceIsNotRead(t *testing.T) {
	const text = "Nadia met Omar. She thanked him."
	wrong := []doc.Entity{
		{Type: "plant", Mentions: []doc.Mention{{Span: doc.Span{End: 5}}, {Span: doc.Span{Start: 28, End: 31}}}},
	}
	got := resolve(t, &doc.Document{Text: text, Entities: wrong}, pipeline.Options{})
	want := resolve(t, &doc.Document{Text: text}, pipeline.Options{})
	if len(want.Entities) != 2 || !reflect.DeepEqual(got.Entities, want.Entities) {
		t.Errorf("got %v, want %v", got.Entities, want.Entities)
	}
}

func TestGivenMentionsAreAllThereAre(t *testing.T) {
	d := &doc.Document{Text: "Nadia met Omar. She thanked him for the lift."}
	for _, word := range []string{"She", "Nadia", "lift"} {
		at := strings.Index(d.Text, word)
		d.Entities = append(d.Entities, doc.Entity{Mentions: []doc.Mention{{Span: doc.Span{Start: at, End: at + len(word)}}}})
	}
	var got [][]string
	for _, e := range resolve(t, d, pipeline.Options{GivenMentions: true, Singletons: true}).Entities {
		var texts []string
		for _, m := range e.Mentions {
			texts = append(texts, d.Slice(m.Span))
		}
		got = append(got, texts)
	}
	if want := [][]string{{"Nadia", "She"}, {"lift"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestContextIsReadAndNotReported(t *testing.T) {
	d := resolve(t, &doc.Document{Context: "Nadia Roth met Omar. He smiled.", Text: "It rained. Then she left."},
		pipeline.Options{})
	if e := d.Entities; len(e) != 1 || e[0].Name != "Nadia Roth" || len(e[0].Mentions) != 1 ||
		d.Slice(e[0].Mentions[0].Span) != "she" || e[0].Mentions[0].Sentence != 1 || e[0].Mentions[0].Confidence == 0 {
		t.Errorf("got %+v", e)
	}
}

func TestLayersAreKeptOnRequest(t *testing.T) {
	text := modeltest.Examples(t)[0]
	lean := resolve(t, &doc.Document{Text: text}, pipeline.Options{})
	full := resolve(t, &doc.Document{Text: text}, pipeline.Options{KeepLayers: true})
	if lean.Sentences != nil || len(full.Sentences) == 0 || !full.Sentences[0].Parsed() ||
		!reflect.DeepEqual(lean.Entities, full.Entities) {
		t.Errorf("%d sentences without KeepLayers, and %d with", len(lean.Sentences), len(full.Sentences))
	}
}

// A user's trees may be any tree at all, with any labels.
func TestAnyTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(
		`Ana/NNP Mr./NNP he/PRP his/PRP$ dog/NN dogs/NNS saw/VBD is/VBZ the/DT and/CC 's/POS ,/, (/-LRB- )/-RRB- 7/CD of/IN`)
	relations := strings.Fields(
		"nsubj obj obl nmod nmod:poss nmod:desc nmod:unmarked conj compound flat appos acl acl:relcl xcomp ccomp advcl cop " +
			"det case punct root")
	for range 3000 {
		sentence := make([]string, 1+rng.IntN(9))
		for i := range sentence {
			sentence[i] = words[rng.IntN(len(words))]
		}
		d := modeltest.Parsed(t, strings.Join(sentence, " "))
		order := rng.Perm(len(sentence))
		for n, i := range order {
			w := &d.Sentences[0].Words[i]
			if w.Deprel = relations[rng.IntN(len(relations))]; n > 0 {
				w.Head = order[rng.IntN(n)]
			}
		}
		seen := map[doc.Span]bool{}
		for _, e := range resolve(t, d, pipeline.Options{Singletons: true}).Entities {
			for _, m := range e.Mentions {
				if seen[m.Span] || !m.Contains(m.Head) {
					t.Fatalf("%+v: bad mention %+v", d.Sentences[0].Words, m)
				}
				seen[m.Span] = true
			}
		}
	}
}

// Checksums catch accidents. These files have good checksums and the wrong content.
func TestOpenRefusesAnIncompleteModel(t *testing.T) {
	whole, err := modelfile.Decode(fast.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	refused := func(name string, content []byte, want string) {
		s := maps.Clone(whole)
		if s[name] = content; content == nil {
			delete(s, name)
		}
		if _, err := pipeline.Open(s.Encode()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s changed: got %v, want %q", name, err, want)
		}
	}
	for name := range whole {
		if name == pipeline.ReplacementsPrefix+"documents" {
			continue // It is a record, which resolving does not read.
		}
		refused(name, nil, "the model is damaged")
	}
	manifest := string(whole[pipeline.ManifestSection])
	refused(pipeline.ManifestSection, []byte(strings.Replace(manifest, `"pair.relation"`, `"pair.future"`, 1)),
		`unknown feature "pair.future"`)
	refused(pipeline.ManifestSection, []byte(strings.Replace(manifest, `"network"`, `"oracle"`, 1)),
		`unknown scorer "oracle"`)
	for _, scheme := range []string{"-1", "3", "100000000"} {
		refused(pipeline.ManifestSection, []byte(strings.Replace(manifest, `{`, `{"scheme":`+scheme+`,`, 1)),
			"no scheme "+scheme)
	}

	whole["annotator/embeddings"] = []byte{}
	refused("annotator/vocabulary", hash.BuildIndex(nil), "it is empty")
}

func TestStatedAddresseeIsYou(t *testing.T) {
	d := modeltest.Parsed(t, "I/PRP agree/VBP", "I/PRP object/VBP", "You/PRP win/VBP")
	for i, speaker := range []string{"Ana", "Leo", "Wen"} {
		d.Sentences[i].Speaker = speaker
	}
	d.Sentences[2].Addressee = "Ana"
	e := resolve(t, d, pipeline.Options{}).Entities
	if len(e) != 1 || e[0].Mentions[0].Start != 0 || d.Slice(e[0].Mentions[1].Span) != "You" {
		t.Errorf("got %+v", e)
	}
}

// The second text is resolved in the memory that the first had borrowed.
func TestResultsOutlastTheNextDocument(t *testing.T) {
	read := func(text string) *doc.Document {
		return resolve(t, &doc.Document{Text: text}, pipeline.Options{Singletons: true, Explain: true, Profiles: true})
	}
	describe := func(d *doc.Document) string {
		line, err := json.Marshal([]any{d.Entities, d.Quotations, d.Groups, slices.Collect(d.Decisions)})
		if err != nil {
			t.Fatal(err)
		}
		return string(line)
	}
	const text = `Ana Roth met Leo. They sat down. "I sold my boat," she said. He had seen it.`
	first := read(text)
	want := describe(first)
	read(strings.Repeat(`The mayor of York opened the bridge. "You may cross it," he told Mrs. Hale. `, 9))
	if got, again := describe(first), describe(read(text)); got != want || again != want {
		t.Errorf("got  %s\nthen %s\nwant %s", got, again, want)
	}
}
