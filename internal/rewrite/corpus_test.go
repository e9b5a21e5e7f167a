package rewrite

import (
	"os"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
)

func resolved(t *testing.T, d *doc.Document) *doc.Document {
	t.Helper()
	if err := model().Resolve(t.Context(), d, pipeline.Options{KeepLayers: true}); err != nil {
		t.Fatal(err)
	}
	return d
}

// thirdPerson counts the forms of "he", "she", "it" and "they" but the reflexives,
// whether or not they refer.
func thirdPerson(d *doc.Document) (n int) {
	for _, s := range d.Sentences {
		for _, w := range s.Words {
			if p := english.NominativeOf(w.Form); p != grammar.NoPronoun && p.Person() == 3 && !english.IsReflexive(w.Form) {
				n++
			}
		}
	}
	return n
}

// namesRightly reports whether the key has the pronoun in one entity with the phrase that
// gave the name, or with the same words but for an article. Phrases are one if they have the same head and
// agree on being a coordination. The key has no groups, so each of those counts as wrong.
func namesRightly(r *rewriter, ref *reference, key []doc.Entity) bool {
	i := slices.IndexFunc(key, func(e doc.Entity) bool {
		return slices.ContainsFunc(e.Mentions, func(m doc.Mention) bool {
			return m.Span == ref.Span || m.Start == ref.Start && m.End == ref.next().span().End && ref.next().is("all", "both")
		})
	})
	s := r.sourceOf(ref.referent)
	if i < 0 || s == nil {
		return false
	}
	conjunct := s.head.child("conj").i
	return slices.ContainsFunc(key[i].Mentions, func(m doc.Mention) bool {
		sentence, words, ok := r.Locate(m.Span)
		return slices.Equal(telling(r.Slice(m.Span)), telling(ref.called)) ||
			ok && r.Sentences[sentence] == s.head.s && s.head.s.HeadOf(words) == s.head.i &&
				words.Has(conjunct) == s.Has(conjunct)
	})
}

func TestShareReplacedAndRight(t *testing.T) {
	if share, precision := measure(t, "dev"); share < 40 || precision < 85 {
		t.Errorf("at the default, %.1f%% are replaced and %.1f%% of those are right: the floors are 40%% and 85%%",
			share, precision)
	}
	if testing.Verbose() {
		measure(t, "test")
	}
}

// measure logs a split's table, and returns its row for the default.
func measure(t *testing.T, split string) (share, precision float64) {
	levels := []float64{0, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9}
	pronouns, replaced, right := 0, make([]int, len(levels)), make([]int, len(levels))
	for d, err := range format.Documents([]string{corpustest.Path(t, "ontogum-text", split+".jsonl")},
		format.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		key := d.Entities
		pronouns += thirdPerson(resolved(t, d))
		for i, level := range levels {
			r := newRewriter(d, model().Annotator, Options{MinConfidence: level})
			for _, ref := range r.references {
				if r.replace(ref) == nil {
					continue
				}
				if replaced[i]++; namesRightly(r, ref, key) {
					right[i]++
				}
			}
		}
	}
	row := func(i int) (float64, float64) {
		return 100 * float64(replaced[i]) / float64(pronouns), 100 * float64(right[i]) / float64(replaced[i])
	}
	t.Logf("%s, of %d pronouns: least confidence, replaced, right", split, pronouns)
	for i, level := range levels {
		share, precision := row(i)
		t.Logf("| %v | %.1f%% | %.1f%% |", level, share, precision)
	}
	return row(slices.Index(levels, DefaultConfidence))
}

func TestEverydayRewrites(t *testing.T) {
	path := os.Getenv("LIMERIC_REWRITES")
	if path == "" {
		t.Skip("set LIMERIC_REWRITES to a file whose lines are a text, a tab and its rewrite")
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	right, all := 0, 0
	for line := range strings.Lines(string(file)) {
		text, want, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		got := rewritten(resolved(t, &doc.Document{Text: text}), Options{MinConfidence: DefaultConfidence})
		if all++; got == want {
			right++
		} else {
			t.Logf("got %s\nwant %s", got, want)
		}
	}
	if t.Logf("%d of %d right", right, all); all == 0 || 10*right < 9*all {
		t.Error("under the floor of 9 in 10")
	}
}
