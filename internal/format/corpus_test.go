package format_test

import (
	"path/filepath"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
)

func corpus(t *testing.T, path string) []*doc.Document {
	t.Helper()
	return readWith(t, format.ReadOptions{}, corpustest.Path(t, path))
}

func TestCorporaAreReadWhole(t *testing.T) {
	for path, want := range map[string]int{
		"gum/const":                               237,
		"ontogum-text":                            60,
		"gap-coreference":                         2454,
		"scoring/reference/TC-A-9.response":       1,
		"corefBias/WinoBias/wino/data":            1584,
		"ontogum-conll2012/test.v4_gold_conll.gz": 30,
	} {
		equal(t, path, len(corpus(t, path)), want)
	}
}

func TestCorporaComeBackByteForByte(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(corpustest.Path(t, "gum/dep"), "*.conllu"))
	for _, path := range append(paths, corpustest.Path(t, "UD_English-EWT/en_ewt-ud-dev.conllu"),
		corpustest.Path(t, "ontogum-conll2012/dev.v4_gold_conll")) {
		if out, _ := write(t, format.Implied(path), readWith(t, format.ReadOptions{}, path)...); out != content(t, path) {
			t.Errorf("%s changed", path)
		}
	}
}

func TestGUMSurvivesATrip(t *testing.T) {
	for _, d := range corpus(t, "gum/dep") {
		docs := []*doc.Document{d}
		for _, via := range []string{"jsonl", "conll"} {
			if skeleton(through(t, docs, via, "conllu")) != skeleton(docs) {
				t.Errorf("%s changed on a trip through %s", d.ID, via)
			}
		}
	}
}

func TestLitBankAgreesWithItsCoNLLFiles(t *testing.T) {
	standoff, columns := corpus(t, "litbank/coref/tsv"), corpus(t, "litbank/coref/conll")
	equal(t, "documents", len(standoff), 100)
	for i, d := range standoff {
		// LitBank's own two files for this novel chain three mentions differently.
		if d.ID != "1400_great_expectations_brat" && skeleton(standoff[i:i+1]) != skeleton(columns[i:i+1]) {
			t.Errorf("%s differs", d.ID)
		}
	}
}

func TestCoNLLUGivesTheRunningText(t *testing.T) {
	for _, d := range corpus(t, "ontogum-text/dev.jsonl") {
		built := corpus(t, "gum/coref/ontogum/conllu/"+d.ID+".conllu")[0]
		if built.Text != strings.TrimSpace(d.Text) {
			t.Errorf("%s has another text", d.ID)
		}
	}
}
