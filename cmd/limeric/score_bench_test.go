package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
)

// BenchmarkScoreBesideReference times the score command and one run of the
// reference scorer on the same two files, and checks that they agree.
func BenchmarkScoreBesideReference(b *testing.B) {
	scorer := cmp.Or(os.Getenv("LIMERIC_SCORER"), filepath.Join(corpustest.Path(b), "scoring", "reference", "scorer.pl"))
	if _, err := os.Stat(scorer); err != nil {
		b.Skipf("needs the reference scorer: set LIMERIC_SCORER to its scorer.pl (%v)", err)
	}
	key, response := damagedCopy(b, corpustest.Path(b, "ontogum-conll2012", "test.v4_gold_conll.gz"))

	start := time.Now()
	printed, err := exec.CommandContext(b.Context(), "perl", scorer, "all", key, response, "none").CombinedOutput()
	reference := time.Since(start)
	if err != nil {
		b.Fatalf("%v\n%s", err, printed)
	}

	var ours scoreJSON
	for b.Loop() {
		ours = decodeEvaluation[scoreJSON](b, "score", key, response, "--singletons")
	}
	b.ReportMetric(reference.Seconds(), "reference-s")
	b.ReportMetric(reference.Seconds()/b.Elapsed().Seconds()*float64(b.N), "times-as-fast")

	theirs := regexp.MustCompile(`(?s)METRIC (\w+):.*?\n(?:Coreference|BLANC): Recall[^\n]*F1: ([\d.]+)%`).
		FindAllSubmatch(printed, -1)
	if len(theirs) != 5 {
		b.Fatalf("the reference scorer printed\n%s", printed)
	}
	for _, m := range theirs {
		want, _ := strconv.ParseFloat(string(m[2]), 64)
		if got := ours.Metrics[string(m[1])].F1; math.Abs(got-want) > 0.02 {
			b.Errorf("%s is %v, and %v by the reference scorer", m[1], got, want)
		}
	}
}

// damagedCopy writes a corpus as it is, and with one mention in ten dropped and
// one in ten moved to another entity.
func damagedCopy(b *testing.B, corpus string) (key, response string) {
	encoder, err := format.NewEncoder(format.WriteOptions{To: "conll"})
	if err != nil {
		b.Fatal(err)
	}
	var whole, damaged strings.Builder
	write := func(file *strings.Builder, d *doc.Document) {
		data, err := encoder.Encode(d)
		if err != nil {
			b.Fatal(err)
		}
		file.Write(data)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for d, err := range format.Documents([]string{corpus}, format.ReadOptions{}) {
		if err != nil {
			b.Fatal(err)
		}
		write(&whole, d)
		entities := make([]doc.Entity, len(d.Entities))
		for i, e := range d.Entities {
			entities[i].Mentions = append(entities[i].Mentions, e.Mentions[0])
			for _, m := range e.Mentions[1:] {
				to := i
				switch random.IntN(10) {
				case 0:
					continue
				case 1:
					to = random.IntN(len(entities))
				}
				entities[to].Mentions = append(entities[to].Mentions, m)
			}
		}
		doc.SortEntities(entities)
		d.Entities = entities
		write(&damaged, d)
	}
	return writeEvaluationInput(b, "key.conll", whole.String()), writeEvaluationInput(b, "response.conll",
		damaged.String())
}
