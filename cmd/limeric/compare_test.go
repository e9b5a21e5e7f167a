package main

import (
	"fmt"
	"strings"
	"testing"
)

// linkedInSome writes thirty documents, of which the first few have their link.
func linkedInSome(t *testing.T, linked int) string {
	var lines strings.Builder
	for i := range 30 {
		clusters := "[]"
		if i < linked {
			clusters = "[[[0, 0], [2, 2]]]"
		}
		fmt.Fprintf(&lines, `{"doc_key": "d%d", "sentences": [["Ana", "saw", "herself"]], "clusters": %s}`+"\n", i, clusters)
	}
	return writeEvaluationInput(t, "documents.jsonl", lines.String())
}

func TestCompareGivesAVerdict(t *testing.T) {
	key := linkedInSome(t, 30)
	for _, c := range []struct {
		a, b int
		want string
	}{
		{10, 25, "B is significantly better than A in CoNLL F1."},
		{25, 10, "A is significantly better than B in CoNLL F1."},
		{20, 21, "A and B do not differ significantly in CoNLL F1."},
	} {
		stdout, _ := runEvaluation(t, exitDone, "", "compare", key, linkedInSome(t, c.a), linkedInSome(t, c.b))
		if !strings.Contains(stdout, c.want) || !strings.Contains(stdout, "10000 resamples, seed 1") {
			t.Errorf("%d against %d: got\n%s", c.a, c.b, stdout)
		}
	}
}

func TestCompareJSON(t *testing.T) {
	type result struct {
		A, B, Difference, P float64
		Interval            [2]float64
	}
	type report struct {
		Metrics map[string]result
		CoNLL   result
	}
	args := []string{"compare", linkedInSome(t, 30), linkedInSome(t, 10), linkedInSome(t, 12)}
	got := decodeEvaluation[report](t, args...)
	// A resample lacks both documents on which they differ (28/30)^30 of the time.
	r := got.CoNLL
	if r.A != 50 || r.B != 57.14 || r.Difference != 7.14 || r.Interval[0] != 0 || r.P < 0.23 || r.P > 0.27 {
		t.Errorf("CoNLL is %+v", r)
	}
	if got.Metrics["muc"] != got.CoNLL || len(got.Metrics) != 8 {
		t.Errorf("the metrics are %+v", got.Metrics)
	}
	again, other := decodeEvaluation[report](t, args...), decodeEvaluation[report](t, append(args, "--seed", "2")...)
	if again.CoNLL != got.CoNLL || other.CoNLL == got.CoNLL {
		t.Errorf("seed 1 gave %+v and %+v, and seed 2 gave %+v", got.CoNLL, again.CoNLL, other.CoNLL)
	}
}

func TestCompareGAP(t *testing.T) {
	const key = "testdata/scoring/gap.tsv"
	stdout, _ := runEvaluation(t, exitDone, "", "compare", key, "testdata/scoring/gap-answers.tsv", key)
	if !strings.Contains(stdout, "do not differ significantly in GAP F1") ||
		!strings.Contains(stdout, "fewer than 10 documents") {
		t.Errorf("got\n%s", stdout)
	}
}
