package limeric_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"limeric"
	"limeric/internal/corpus"
	"limeric/internal/corpustest"
	"limeric/internal/segment"
)

// BenchmarkResolve takes OntoGUM test from text to entities on one core, garbage
// collection included. Where LIMERIC_SPACY names a Python that has spaCy and
// en_core_web_sm, it times that on the same texts and reports the ratio.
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
	seconds := b.Elapsed().Seconds() / float64(b.N)
	b.ReportMetric(words/seconds, "words/s")
	if python := os.Getenv("LIMERIC_SPACY"); python != "" {
		theirs := spaCySeconds(b, python, texts)
		b.ReportMetric(words/theirs, "spaCy-words/s")
		b.ReportMetric(theirs/seconds, "times-spaCy")
	}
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

func spaCySeconds(b *testing.B, python string, texts []string) float64 {
	input, err := json.Marshal(texts)
	if err != nil {
		b.Fatal(err)
	}
	command := exec.CommandContext(b.Context(), python, "scripts/spacy_speed.py")
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil {
		b.Fatal(err)
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	if err != nil {
		b.Fatal(err)
	}
	return seconds
}
