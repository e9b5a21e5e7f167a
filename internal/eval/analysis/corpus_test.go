package analysis

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
)

func readCorpus(t *testing.T, path string) (documents []*doc.Document) {
	t.Helper()
	for d, err := range format.Documents([]string{corpustest.Path(t, path)}, format.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, d)
	}
	return documents
}

func TestAgreesWithTheBerkeleyAnalyser(t *testing.T) {
	data, err := os.ReadFile(corpustest.Path(t, "scoring/damaged-dev/errors.json"))
	if err != nil {
		t.Fatal(err)
	}
	var want map[string]float64
	if err := json.Unmarshal(data, &want); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ key, response string }{
		{"ontogum-conll2012/dev.v4_gold_conll", "scoring/damaged-dev/response.conll"},
		{"scoring/damaged-dev/key.conllu", "scoring/damaged-dev/response.conllu"},
		{"ontogum-text/dev.jsonl", "scoring/damaged-dev/response.conllu"},
	} {
		var documents []*Document
		for _, pair := range align.Documents(readCorpus(t, c.key), readCorpus(t, c.response)).Pairs {
			documents = append(documents, Analyze(pair, false))
		}
		counts := Count(documents...)
		for _, class := range Classes {
			if got, want := float64(counts[class]), want[class.Key()]; math.Abs(got-want) > 0.03*want {
				t.Errorf("%s: %v: %v errors, want %v within 3%%", c.key, class, got, want)
			}
		}
	}
}
