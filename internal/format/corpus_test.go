package format_test

import (
	"testing"

	"limeric/internal/corpustest"
	"limeric/internal/format"
)

func TestReadCorpora(t *testing.T) {
	for path, want := range map[string]int{
		"gum/dep": 237,
		"ontogum-conll2012/test.v4_gold_conll.gz": 30,
		"ontogum-text":                      60,
		"litbank/coref/tsv":                 100,
		"litbank/coref/conll":               100,
		"gap-coreference":                   2454,
		"corefBias/WinoBias/wino/data":      1584,
		"scoring/reference/TC-A-9.response": 1,
	} {
		got := 0
		for d, err := range format.Documents([]string{corpustest.Path(t, path)}, format.ReadOptions{}) {
			if err != nil {
				t.Fatal(err)
			}
			if len(d.Entities) == 0 {
				t.Errorf("%s has no entities", d.ID)
			}
			got++
		}
		if got != want {
			t.Errorf("%s has %d documents, want %d", path, got, want)
		}
	}
}
