package rewrite

import (
	"math/rand/v2"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

// A user's trees may be any tree at all, with any labels.
func TestAnyTreeGivesEditsInOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(
		`Ana/NNP Leo/NNP he/PRP her/PRP$ it/PRP they/PRP them/PRP I/PRP you/PRP dog/NN dogs/NNS are/VBP 're/VBP rain/VB
		said/VBD a/DT the/DT all/DT and/CC 's/POS ,/, "/'' (/-LRB- two/CD of/IN`)
	relations := strings.Fields(
		"nsubj nsubj:outer obj obl nmod nmod:poss nummod conj flat appos acl xcomp ccomp parataxis cop aux det case punct")
	edited := 0
	for range 1500 {
		sentences := make([]string, 2)
		for i := range sentences {
			for range 1 + rng.IntN(8) {
				sentences[i] += " " + words[rng.IntN(len(words))]
			}
		}
		d := modeltest.Parsed(t, sentences...)
		for _, s := range d.Sentences {
			order := rng.Perm(len(s.Words))
			for n, i := range order {
				if s.Words[i].Deprel = relations[rng.IntN(len(relations))]; n > 0 {
					s.Words[i].Head = order[rng.IntN(n)]
				}
			}
			s.Speaker = []string{"", "Ana", "Wen"}[rng.IntN(3)]
		}
		if err := model().Resolve(t.Context(), d, pipeline.Options{}); err != nil {
			t.Fatal(err)
		}
		rest := doc.Span{End: len(d.Text)}
		for _, e := range Document(d, model().Annotator, Options{Descriptions: true, Dialogue: true}).Edits {
			if !rest.Contains(e.Span) || e.Len() <= 0 || e.Replacement == "" {
				t.Fatalf("%q has the edit %+v", d.Text, e)
			}
			rest.Start, edited = e.End, edited+1
		}
	}
	if edited < 500 {
		t.Errorf("only %d edits were made", edited)
	}
}
