package limeric_test

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"limeric"
	"limeric/internal/testutil/modeltest"
	"limeric/model/fast"
)

func resolve(t *testing.T, text string, opts *limeric.Options) *limeric.Document {
	t.Helper()
	d, err := tested(t).Resolve(context.Background(), text, opts)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEntity(t *testing.T) {
	got := resolve(t, "Zoë waved. Dr.  Zoë Marsh, a vet, said that she was late.", nil).Entities
	for i := range got[0].Mentions[1:] {
		if m := &got[0].Mentions[1+i]; m.Confidence > 0 && m.Confidence <= 1 {
			m.Confidence = 1
		}
	}
	aliases := []limeric.Alias{{Name: "Dr. Zoë Marsh", Count: 1}, {Name: "Zoë", Count: 1}}
	span := func(start, end int) limeric.Span { return limeric.Span{StartByte: start, EndByte: end} }
	want := []limeric.Entity{{Name: "Dr. Zoë Marsh", Type: "person", Gender: "feminine", Number: "singular",
		Aliases: aliases, Mentions: []limeric.Mention{
			{Text: "Zoë", Span: span(0, 4), Kind: limeric.KindName, HeadSpan: span(0, 4), NameSpan: span(0, 4)},
			{
				Text: "Dr.  Zoë Marsh, a vet", Span: span(12, 34), Kind: limeric.KindName, Sentence: 1, Confidence: 1,
				HeadSpan: span(17, 21), NameSpan: span(17, 27),
			},
			{Text: "she", Span: span(46, 49), Kind: limeric.KindPronoun, Sentence: 1, Confidence: 1, HeadSpan: span(46, 49)},
		}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAttributesAreWhatTheTextShows(t *testing.T) {
	for text, want := range map[string][2]string{
		"Maria arrived. Maria sat down.":           {"", "singular"},
		"Maria said that he was tired.":            {"masculine", "singular"},
		"The nurse said that he was tired.":        {"masculine", "singular"},
		"A customer forgot their umbrella.":        {"", "singular"},
		"The customers forgot their umbrellas.":    {"", "plural"},
		"Mrs. Okoro arrived. Mrs. Okoro sat down.": {"feminine", "singular"},
	} {
		if got := resolve(t, text, nil).Entities; len(got) != 1 || [2]string{got[0].Gender, got[0].Number} != want {
			t.Errorf("%s: got %+v, want one entity with %q", text, got, want)
		}
	}
}

func TestSpeakersOfTurns(t *testing.T) {
	model := tested(t)
	d, err := model.ResolveTurns(t.Context(), []limeric.Turn{
		{Speaker: "Nadia", Text: "Have you fed my cat?"}, {Speaker: "Omar", Text: "I forgot. Felix reminded Nadia twice."},
		{Speaker: "Felix", Text: "I did."},
	}, &limeric.Options{Singletons: true})
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]string{}
	for _, e := range d.Entities {
		for _, m := range e.Mentions {
			named[e.Name] += m.Text + " "
		}
	}
	if named["Nadia"] != "my Nadia " || named["Felix"] != "Felix I " {
		t.Errorf("got %q", named)
	}
}

func TestSingletons(t *testing.T) {
	const text = "It seems that Ivo bought a lamp."
	if got := resolve(t, text, nil).Entities; got == nil || len(got) != 0 {
		t.Errorf("got %#v", got)
	}
	var names []string
	for _, e := range resolve(t, text, &limeric.Options{Singletons: true}).Entities {
		names = append(names, e.Name)
	}
	if !slices.Equal(names, []string{"Ivo", "a lamp"}) {
		t.Errorf("got %q", names)
	}
}

func TestCancel(t *testing.T) {
	model := tested(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if d, err := model.Resolve(ctx, "Ivo left. He ran.", nil); d != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", d, err)
	}
}

func TestOneModelServesManyGoroutines(t *testing.T) {
	texts := modeltest.Examples(t)
	want := make([]*limeric.Document, len(texts))
	for i, text := range texts {
		want[i] = resolve(t, text, nil)
	}
	model := tested(t)
	var wg sync.WaitGroup
	for g := range 24 {
		wg.Go(func() {
			i := g % len(texts)
			if got, err := model.Resolve(t.Context(), texts[i], nil); err != nil || !reflect.DeepEqual(got, want[i]) {
				t.Errorf("text %d gave another result (%v)", i, err)
			}
		})
	}
	wg.Wait()
}

func TestOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy.limeric")
	if _, err := limeric.Open(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	file := slices.Clone(fast.Bytes())
	write := func() {
		if err := os.WriteFile(path, file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write()
	model, err := limeric.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	text := modeltest.Examples(t)[0]
	if got, err := model.Resolve(t.Context(), text, nil); err != nil || !reflect.DeepEqual(got, resolve(t, text, nil)) {
		t.Errorf("the copy gives another result (%v)", err)
	}
	file[len(file)-1]++
	write()
	if _, err := limeric.Open(path); err == nil || !strings.Contains(err.Error(), path+": the model is damaged") {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestAnyTextGivesWellFormedEntities(t *testing.T) {
	pieces := append(strings.Fields(strings.Join(modeltest.Examples(t), " ")), "\n", "\n\n", "\r\n", `"`, "“", "(", ")",
		"😀", "\xff", "\x00", "'s", "Ivo:")
	for seed := range 200 {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), seed/4, 200).Example(seed), " ")
		d := resolve(t, text, &limeric.Options{Singletons: seed%2 == 0})
		order := func(a, b limeric.Mention) int { return cmp.Or(a.StartByte-b.StartByte, b.EndByte-a.EndByte) }
		seen := map[[2]int]bool{}
		for i, e := range d.Entities {
			if !slices.IsSortedFunc(e.Mentions, order) || i > 0 && order(d.Entities[i-1].Mentions[0], e.Mentions[0]) >= 0 {
				t.Fatalf("%q: entity %d is out of order", text, i)
			}
			for j, m := range e.Mentions {
				span := [2]int{m.StartByte, m.EndByte}
				if m.Text == "" || m.Text != text[m.StartByte:m.EndByte] || seen[span] || (m.Confidence == 0) != (j == 0) ||
					m.Confidence > 1 {
					t.Fatalf("%q: bad mention %+v", text, m)
				}
				seen[span] = true
			}
		}
	}
}
