package evaluate

import (
	"encoding/json"
	"math"
	"os"
	"path"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
)

func read(tb testing.TB, path string) (documents []*doc.Document) {
	tb.Helper()
	for d, err := range format.Documents([]string{path}, format.ReadOptions{}) {
		if err != nil {
			tb.Fatal(err)
		}
		documents = append(documents, d)
	}
	return documents
}

func scoreFiles(tb testing.TB, key, response string, settings match.Settings) *Report {
	tb.Helper()
	corpus := align.Documents(read(tb, key), read(tb, response))
	if !corpus.Complete() {
		tb.Fatal(corpus.Problems)
	}
	report, err := Score(corpus.Pairs, settings)
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func TestAgreesWithTheOtherScorers(t *testing.T) {
	data, err := os.ReadFile(corpustest.Path(t, "scoring/expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var row struct {
			match.Settings
			Key, Response string
			Metrics       map[string]metric.Score
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		t.Run(path.Base(row.Response)+"/"+string(row.Method), func(t *testing.T) {
			report := scoreFiles(t, corpustest.Path(t, "scoring", row.Key),
				corpustest.Path(t, "scoring", row.Response), row.Settings)
			checked := 0
			for _, m := range metric.All {
				want, ok := row.Metrics[m.Key()]
				if !ok {
					continue
				}
				checked++
				got := report.Score(m)
				if max(math.Abs(got.Recall-want.Recall), math.Abs(got.Precision-want.Precision), math.Abs(got.F1-want.F1)) > 0.02 {
					t.Errorf("%v is %.3f, want %.3f", m, got, want)
				}
			}
			if checked == 0 || checked != len(row.Metrics) {
				t.Errorf("checked %d of %d metrics", checked, len(row.Metrics))
			}
		})
	}
}

func TestFormatsGiveOneScore(t *testing.T) {
	const want = 69.29
	for _, key := range []string{
		"ontogum-conll2012/dev.v4_gold_conll", "scoring/damaged-dev/key.conllu", "ontogum-text/dev.jsonl",
	} {
		for _, response := range []string{"scoring/damaged-dev/response.conll", "scoring/damaged-dev/response.conllu"} {
			report := scoreFiles(t, corpustest.Path(t, key), corpustest.Path(t, response), match.Settings{Method: match.Exact})
			if got := report.CoNLL(); math.Abs(got-want) > 0.01 {
				t.Errorf("%s against %s: CoNLL is %.3f, want %v", response, key, got, want)
			}
		}
	}
}
