package limeric_test

import (
	"runtime"
	"testing"

	"limeric"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/text/segment"
	"limeric/internal/train/corpus"
)

// BenchmarkResolve takes OntoGUM test from text to entities on one core, garbage
// collection included. It is for profiles and counts of allocations:
// scripts/speed.py measures whole processes.
func BenchmarkResolve(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	texts, words := testTexts(b)
	model, err := limeric.Fast()
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, text := range texts {
			if _, err := model.Resolve(b.Context(), text, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(words*float64(b.N)/b.Elapsed().Seconds(), "words/s")
}

func testTexts(b *testing.B) (texts []string, words float64) {
	docs, err := corpus.Folder(corpustest.Path(b)).OntoGUM(corpus.Test)
	if err != nil {
		b.Fatal(err)
	}
	for _, d := range docs {
		texts = append(texts, d.Text)
		for s := range segment.Sentences(d.Text, nil) {
			words += float64(len(s.Words))
		}
	}
	return texts, words
}
