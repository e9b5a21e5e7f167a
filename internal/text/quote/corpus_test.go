package quote_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/text/quote"
)

// entityAt returns the entity of the shortest mention around a word, or -1.
func entityAt(d *doc.Document, p quote.Position) int {
	if p == quote.Nobody {
		return -1
	}
	word := d.Sentences[p.Sentence].Words[p.Word].Span
	entity, shortest := -1, len(d.Text)+1
	for i, e := range d.Entities {
		for _, m := range e.Mentions {
			if m.Contains(word) && m.Len() < shortest {
				entity, shortest = i, m.Len()
			}
		}
	}
	return entity
}

// firstPersonScore counts the quoted "I", "me" and "my" of a document, those
// that are given a speaker, and those whose speaker is in their gold entity.
func firstPersonScore(d *doc.Document) (quoted, attributed, right int) {
	for _, s := range d.Sentences {
		s.Speaker = "" // GUM's fiction names the speakers of its quotations
	}
	quotations := track(d.Sentences, 48)
	for i, s := range d.Sentences {
		for j, w := range s.Words {
			if w.UPOS != "PRON" || !slices.Contains([]string{"i", "me", "my"}, strings.ToLower(w.Form)) {
				continue
			}
			p := quote.Position{Sentence: i, Word: j}
			for _, q := range slices.Backward(quotations) { // the innermost first
				if !q.Speech || !q.Contains(p) {
					continue
				}
				quoted++
				if q.Speaker != quote.Nobody {
					attributed++
					if e := entityAt(d, p); e >= 0 && e == entityAt(d, q.Speaker) {
						right++
					}
				}
				break
			}
		}
	}
	return quoted, attributed, right
}

func TestCorpusGUM(t *testing.T) {
	for _, c := range []struct {
		split string
		floor float64
	}{{"train", 45}, {"dev", 70}} {
		ids, err := os.ReadFile(corpustest.Path(t, "gum", c.split+".ids"))
		if err != nil {
			t.Fatal(err)
		}
		var paths []string
		for id := range strings.FieldsSeq(string(ids)) {
			paths = append(paths, corpustest.Path(t, "gum", "dep", id+".conllu"))
		}
		var quoted, attributed, right int
		for d, err := range format.Documents(paths, format.ReadOptions{}) {
			if err != nil {
				t.Fatal(err)
			}
			q, a, r := firstPersonScore(d)
			quoted, attributed, right = quoted+q, attributed+a, right+r
		}
		accuracy := 100 * float64(right) / float64(quoted)
		t.Logf("%s: %d quoted first persons, %d with a speaker, %d right (%.1f%%)", c.split, quoted, attributed,
			right, accuracy)
		if !(accuracy >= c.floor) {
			t.Errorf("%s: accuracy is below %v%%", c.split, c.floor)
		}
	}
}
