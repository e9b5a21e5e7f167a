package evaluate

import (
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/train/corpus"
)

// layouts returns the texts of the keys in each layout.
func layouts(tb testing.TB, data corpus.Folder, split corpus.Split, keys []*doc.Document) map[string][]string {
	tb.Helper()
	novels, err := data.Novels(split)
	if err != nil {
		tb.Fatal(err)
	}
	texts := map[string][]string{}
	for _, key := range keys {
		novel := novels[slices.IndexFunc(novels, func(d *doc.Document) bool { return d.ID == key.ID })]
		printed, err := corpus.AsPrinted(key, novel.Text)
		if err != nil {
			tb.Fatal(err)
		}
		texts["as printed"] = append(texts["as printed"], printed.Text)
		texts["a sentence a line"] = append(texts["a sentence a line"], key.Text)
	}
	return texts
}

// LitBank marks singletons, and some of them speak.
func TestSpeakersInLitBank(t *testing.T) {
	const floor = 65
	data := corpus.Folder(corpustest.Path(t))
	for _, split := range []corpus.Split{corpus.Dev, corpus.Test} {
		if split == corpus.Test && !testing.Verbose() { // Its figures are for people, and gate nothing.
			break
		}
		keys, err := data.LitBankQuotations(split)
		if err != nil {
			t.Fatal(err)
		}
		for layout, texts := range layouts(t, data, split, keys) {
			var s Speakers
			for i, key := range keys {
				response := &doc.Document{Text: texts[i]}
				if err := modeltest.Fast(t).Resolve(t.Context(), response, pipeline.Options{Singletons: true}); err != nil {
					t.Fatal(err)
				}
				if err := s.Add(key, response); err != nil {
					t.Fatalf("%s: %v", key.ID, err)
				}
			}
			t.Logf("%s, %s: %+v, %.1f%%", split, layout, s, s.Accuracy())
			if split == corpus.Dev && !(s.Accuracy() >= floor) {
				t.Errorf("%s: under the floor of %v%%", layout, floor)
			}
		}
	}
}
