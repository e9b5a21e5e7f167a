// Package modeltest gives tests the built-in model, and sentences to run it on.
package modeltest

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/format/words"
	"limeric/internal/pipeline"
	"limeric/model/fast"
)

var open = sync.OnceValues(func() (*pipeline.Model, error) { return pipeline.Open(fast.Bytes()) })

// Fast returns the default model.
func Fast(tb testing.TB) *pipeline.Model {
	tb.Helper()
	m, err := open()
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// root is the module's folder, above the one that a test runs in.
func root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	tb.Fatal("no go.mod above the working folder")
	return ""
}

// Small returns the paths of the small models that releases have stored. They
// are of every kind, open at once, and know only a few words.
func Small(tb testing.TB) (paths []string) {
	tb.Helper()
	if paths, _ = filepath.Glob(filepath.Join(root(tb), "testdata", "releases", "*", "*.limeric")); paths == nil {
		tb.Fatal("no stored models")
	}
	return paths
}

// Examples returns the texts of the repository's examples folder.
func Examples(tb testing.TB) []string {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join(root(tb), "examples", "*.txt"))
	if len(paths) == 0 {
		tb.Fatal("no examples")
	}
	var texts []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// Parsed makes a document of sentences that a test has parsed itself. A word is
// form/tag/head/relation, with a Penn Treebank tag and heads counted from 1, or
// only form/tag. Words are joined by spaces.
func Parsed(tb testing.TB, sentences ...string) *doc.Document {
	tb.Helper()
	d := &doc.Document{}
	for _, sentence := range sentences {
		s := &doc.Sentence{}
		for word := range strings.FieldsSeq(sentence) {
			parts := append(strings.Split(word, "/"), "0", "")
			head, err := strconv.Atoi(parts[2])
			if err != nil {
				tb.Fatalf("%q: %v", word, err)
			}
			s.Words = append(s.Words, doc.Word{Form: parts[0], XPOS: parts[1], Head: head - 1, Deprel: parts[3]})
		}
		d.Sentences = append(d.Sentences, s)
	}
	d.Text = words.Join(d.Sentences)
	return d
}

// Queue is a document's mentions.
type Queue struct {
	*doc.Document
	Mentions []*mention.Mention
}

// Extract finds the mentions of d, or describes the given ones.
func Extract(tb testing.TB, d *doc.Document, config mention.Config, given ...doc.Span) Queue {
	tb.Helper()
	m, q := Fast(tb), Queue{Document: d}
	x := mention.NewExtractor(m.Lexicon, config)
	if given != nil {
		x.Give(given)
	}
	for passage := range m.Passages(tb.Context(), pipeline.Sentences(d)) {
		q.Mentions = append(q.Mentions, x.Passage(passage)...)
	}
	return q
}

// Texts lists the mentions as they are written.
func (q Queue) Texts() []string {
	var texts []string
	for _, m := range q.Mentions {
		texts = append(texts, q.Slice(m.Span))
	}
	return texts
}

// Find returns the first mention with that text, or the third for "text#3".
func (q Queue) Find(tb testing.TB, text string) *mention.Mention {
	tb.Helper()
	texts := q.Texts()
	text, ordinal, _ := strings.Cut(text, "#")
	i := slices.Index(texts, text)
	for n, _ := strconv.Atoi(ordinal); n > 1 && i >= 0; n-- {
		texts[i] = ""
		i = slices.Index(texts, text)
	}
	if i < 0 {
		tb.Fatalf("no mention %q among %q", text, q.Texts())
	}
	return q.Mentions[i]
}
