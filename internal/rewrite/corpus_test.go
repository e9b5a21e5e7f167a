package rewrite

import (
	"os"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

func resolved(t *testing.T, d *doc.Document) *doc.Document {
	t.Helper()
	if err := model().Resolve(t.Context(), d, pipeline.Options{KeepLayers: true}); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEverydayRewrites(t *testing.T) {
	path := os.Getenv("LIMERIC_REWRITES")
	if path == "" {
		t.Skip("set LIMERIC_REWRITES to a file whose lines are a text, a tab and its rewrite")
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	right, all := 0, 0
	for line := range strings.Lines(string(file)) {
		text, want, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		d, opts := &doc.Document{Text: text}, Options{MinConfidence: DefaultConfidence, Classifier: model().Replacements}
		opts.Trace = new(Trace)
		err := model().Resolve(t.Context(), d, pipeline.Options{KeepLayers: true, Observe: opts.Trace.Observe})
		if err != nil {
			t.Fatal(err)
		}
		got := rewritten(d, opts)
		if all++; got == want {
			right++
		} else {
			t.Logf("got %s\nwant %s", got, want)
		}
	}
	if t.Logf("%d of %d right", right, all); all == 0 || 10*right < 9*all {
		t.Error("under the floor of 9 in 10")
	}
}
