package segment_test

import (
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
)

func read(t *testing.T, path ...string) []*doc.Document {
	t.Helper()
	var documents []*doc.Document
	for d, err := range format.Documents([]string{corpustest.Path(t, path...)},
		format.ReadOptions{SkipCoreference: true}) {
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, d)
	}
	return documents
}

// runningText joins a treebank's sentences by spaces, and its paragraphs by blank lines.
func runningText(d *doc.Document) string {
	var b strings.Builder
	for i, s := range d.Sentences {
		if i > 0 && s.NewParagraph {
			b.WriteString("\n\n")
		} else if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(d.Slice(s.Span(s.All())))
	}
	return b.String()
}

// units are spans that count only the bytes of words, so that they compare across
// texts that differ in their spacing.
type units struct{ words, sentences, paragraphs []doc.Span }

func unitsOf(sentences []*doc.Sentence) (u units) {
	end := 0
	for i, s := range sentences {
		start := end
		for _, w := range s.Words {
			n := len(strings.Join(strings.Fields(w.Form), ""))
			u.words = append(u.words, doc.Span{Start: end, End: end + n})
			end += n
		}
		u.sentences = append(u.sentences, doc.Span{Start: start, End: end})
		if i == 0 || s.NewParagraph {
			u.paragraphs = append(u.paragraphs, doc.Span{Start: start})
		}
		u.paragraphs[len(u.paragraphs)-1].End = end
	}
	return u
}

type tally struct{ matched, total int }

func (c *tally) add(key, response []doc.Span) {
	inKey := map[doc.Span]bool{}
	for _, s := range key {
		inKey[s] = true
	}
	for _, s := range response {
		if inKey[s] {
			c.matched++
		}
	}
	c.total += len(key) + len(response)
}

func (c tally) require(t *testing.T, what string, floor float64) {
	t.Helper()
	f1 := 200 * float64(c.matched) / float64(c.total)
	t.Logf("%s F1 %.2f", what, f1)
	if !(f1 >= floor) {
		t.Errorf("%s F1 is below %v", what, floor)
	}
}

type score struct{ words, sentences, paragraphs tally }

func (s *score) add(t *testing.T, key, response []*doc.Sentence) {
	t.Helper()
	k, r := unitsOf(key), unitsOf(response)
	if a, b := k.words[len(k.words)-1].End, r.words[len(r.words)-1].End; a != b {
		t.Fatalf("the words of %q have %d bytes in the key and %d in the response", forms(key[0]), a, b)
	}
	s.words.add(k.words, r.words)
	s.sentences.add(k.sentences, r.sentences)
	s.paragraphs.add(k.paragraphs, r.paragraphs)
}

func TestCorpusGUM(t *testing.T) {
	var s score
	for _, d := range read(t, "ontogum-text", "dev.jsonl") {
		s.add(t, read(t, "gum", "dep", d.ID+".conllu")[0].Sentences, sentences(d.Text))
	}
	s.words.require(t, "word", 99.7)
	s.sentences.require(t, "sentence", 95.5)
}

func TestCorpusEWT(t *testing.T) {
	var s score
	for _, d := range read(t, "UD_English-EWT", "en_ewt-ud-dev.conllu") {
		s.add(t, d.Sentences, sentences(runningText(d)))
	}
	s.words.require(t, "word", 98.8)
	s.sentences.require(t, "sentence", 86)
}

// TestCorpusLayouts compares other layouts of a text with the one that has blank
// lines between its paragraphs and no other line breaks.
func TestCorpusLayouts(t *testing.T) {
	documents := read(t, "ontogum-text", "dev.jsonl")
	tight := func(text string) string { return strings.ReplaceAll(text, "\n\n", "\n") }
	for _, c := range []struct {
		name                  string
		layout                func(string) string
		sentences, paragraphs float64
	}{
		{"wrapped at 72", func(text string) string { return wrap(text, 72) }, 99, 98},
		{"wrapped at 40", func(text string) string { return wrap(text, 40) }, 99, 98},
		{"a paragraph a line", tight, 99, 97.5},
		{"wrapped with no blank lines", func(text string) string { return wrap(tight(text), 72) }, 97.5, 74},
	} {
		t.Run(c.name, func(t *testing.T) {
			var s score
			for _, d := range documents {
				s.add(t, sentences(d.Text), sentences(c.layout(d.Text)))
			}
			s.words.require(t, "word", 99.99)
			s.sentences.require(t, "sentence", c.sentences)
			s.paragraphs.require(t, "paragraph", c.paragraphs)
		})
	}
}
