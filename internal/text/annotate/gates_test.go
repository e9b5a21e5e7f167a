package annotate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/modelfile"
	"limeric/model/fast"
)

// someWords draws from far more words than are kept, of which a few are common. Some touch the next.
func someWords(r *rand.Rand, n int) []doc.Word {
	words, at := make([]doc.Word, n), 0
	for i := range words {
		form := fmt.Sprintf("%x", r.IntN(1<<r.IntN(14)))
		words[i] = doc.Word{Form: form, Span: doc.Span{Start: at, End: at + len(form)}}
		at = words[i].End + min(r.IntN(4), 1)
	}
	return words
}

func TestKeptGatesGiveWhatAFreshWorkspaceDoes(t *testing.T) {
	sections, err := modelfile.Decode(fast.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	lex, err := lexicon.Open(sections)
	if err != nil {
		t.Fatal(err)
	}
	whole, err := Open(sections, lex)
	if err != nil {
		t.Fatal(err)
	}
	const words = 150
	for _, a := range []*Annotator{whole, whole.Coarse()} {
		r, used := rand.New(rand.NewPCG(1, 2)), new(workspace)
		found, replaced := 0, 0
		for round := range 24 {
			group := []part{{words: someWords(r, 100)}, {words: someWords(r, words-100), at: 100}}
			got, want, before := make([]int8, words*a.ContextWidth()), make([]int8, words*a.ContextWidth()), used.kept.keys
			a.network.run(used, lex, group, got)
			if a.network.run(new(workspace), lex, group, want); !slices.Equal(got, want) {
				t.Fatalf("round %d differs", round)
			}
			for _, row := range used.rows {
				if row < 0 {
					found++
				}
			}
			for slot, key := range before {
				if key != 0 && key != used.kept.keys[slot] {
					replaced++
				}
			}
		}
		if found < words || replaced == 0 {
			t.Errorf("only %d words were found, and %d replaced", found, replaced)
		}
	}
}
