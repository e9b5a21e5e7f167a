package main

import (
	"strings"
	"testing"

	"limeric/internal/eval/metric"
)

type scoreJSON struct {
	Metrics  map[string]metric.Score
	CoNLL    float64
	Settings struct {
		Match      string
		Singletons bool
	}
	ByGenre []struct {
		Genre string
		CoNLL float64
	} `json:"by_genre"`
	GAP struct {
		F1, Bias float64
		Feminine struct{ TP, FP, FN, TN int }
	}
}

func TestScorePrintsATable(t *testing.T) {
	const want = `Key       testdata/scoring/key.conllu (2 documents, 7 mentions in 3 entities)
Response  testdata/scoring/response.jsonl (6 mentions in 3 entities)
Settings  exact match, singletons dropped

           Recall   Precision      F1
MUC         50.00       66.67   57.14
B-cubed     54.76       75.00   63.30
CEAF-m      71.43       83.33   76.92
CEAF-e      76.67       76.67   76.67
BLANC       36.67       58.33   45.00
LEA         42.86       66.67   52.17
Mentions    71.43       83.33   76.92
MOR         80.00      100.00   88.89
CoNLL                           65.70

F1 by document      MUC   B-cubed   CEAF-m   CEAF-e    BLANC      LEA   Mentions      MOR    CoNLL
GUM_news_mayor    40.00     46.22    66.67    65.00    36.67    28.57      66.67    83.33    50.41
GUM_vlog_dog     100.00    100.00   100.00   100.00   100.00   100.00     100.00   100.00   100.00
`
	stdout, stderr := runEvaluation(t, exitDone, "", "score", scoringKey, scoringResponse, "--by", "document")
	if stdout != want || stderr != "" {
		t.Errorf("got\n%s%s", stdout, stderr)
	}
}

func TestScoreSettings(t *testing.T) {
	for _, c := range []struct {
		match      string
		singletons bool
		mentions   metric.Score
	}{
		{"exact", false, metric.Score{Recall: 71.43, Precision: 83.33, F1: 76.92}},
		{"exact", true, metric.Score{Recall: 62.5, Precision: 83.33, F1: 71.43}},
		{"head", false, metric.Score{Recall: 85.71, Precision: 100, F1: 92.31}},
		{"partial", false, metric.Score{Recall: 85.71, Precision: 100, F1: 92.31}},
	} {
		args := []string{"score", scoringKey, scoringResponse, "--match", c.match}
		if c.singletons {
			args = append(args, "--singletons")
		}
		got := decodeEvaluation[scoreJSON](t, args...)
		if got.Metrics["mentions"] != c.mentions || got.Settings.Match != c.match || got.Settings.Singletons != c.singletons {
			t.Errorf("%v: got %+v", args, got)
		}
	}
}

func TestScoreJSON(t *testing.T) {
	got := decodeEvaluation[scoreJSON](t, "score", scoringKey, scoringResponse, "--by", "genre")
	for _, name := range []string{"muc", "bcub", "ceafm", "ceafe", "blanc", "lea"} {
		if got.Metrics[name].F1 == 0 {
			t.Errorf("%s is missing", name)
		}
	}
	if want := (metric.Score{Recall: 50, Precision: 66.67, F1: 57.14}); got.Metrics["muc"] != want || got.CoNLL != 65.70 {
		t.Errorf("MUC is %v and CoNLL is %v", got.Metrics["muc"], got.CoNLL)
	}
	if len(got.ByGenre) != 2 || got.ByGenre[1].Genre != "vlog" || got.ByGenre[1].CoNLL != 100 {
		t.Errorf("the genres are %v", got.ByGenre)
	}
}

func TestScoreGAP(t *testing.T) {
	const key = "testdata/scoring/gap.tsv"
	for _, response := range []string{"testdata/scoring/gap-answers.tsv", "testdata/scoring/gap-response.jsonl"} {
		got := decodeEvaluation[scoreJSON](t, "score", key, response).GAP
		if got.F1 != 66.67 || got.Bias != 0.5 || got.Feminine != (struct{ TP, FP, FN, TN int }{1, 1, 1, 1}) {
			t.Errorf("%s: got %+v", response, got)
		}
		stdout, _ := runEvaluation(t, exitDone, "", "score", key, response)
		if !strings.Contains(stdout, "Bias (F/M)") || strings.Contains(stdout, "MUC") {
			t.Errorf("%s: got\n%s", response, stdout)
		}
	}
}

func TestScoreGAPNeedsNoHeads(t *testing.T) {
	const key = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n" +
		"1\tAna Silva told Zoe she won.\tshe\t19\tAna Silva\t0\tTRUE\tZoe\t15\tFALSE\n"
	path := writeEvaluationInput(t, "gap.tsv", key)
	if got := decodeEvaluation[scoreJSON](t, "score", path, path, "--match", "head").GAP; got.F1 != 100 {
		t.Errorf("got %+v", got)
	}
}

func TestScoreAlignsRewordedColumnsByPosition(t *testing.T) {
	const columns = "#begin document (d); part 000\nd 0 0 Ana (1)\nd 0 1 ran -\n\nd 0 0 She (1)\n#end document\n"
	key := writeEvaluationInput(t, "key.conll", columns)
	stdout, stderr := runEvaluation(t, exitDone, strings.Replace(columns, "ran", "walked", 1), "score", key, "-", "--json")
	if !strings.Contains(stdout, `"conll":100`) ||
		!strings.Contains(stderr, `sentence 1 has "ran" in the key and "walked"`) {
		t.Errorf("got\n%s%s", stdout, stderr)
	}
}

func TestScoreWinoBias(t *testing.T) {
	const sentence = `{"id": "nw/dev_type2/not_stereotype//0", "sentences": [["Nurses", "know", "they", "help"]], ` +
		`"clusters": [[[0, 0], [2, 2]]]}`
	key := writeEvaluationInput(t, "key.jsonl", sentence)
	stdout, _ := runEvaluation(t, exitDone, sentence, "score", key, "-")
	got, want := strings.Join(strings.Fields(stdout), " "), "Type 1 - - - Type 2 - 100.00 - Both - 100.00 -"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", stdout)
	}
}
