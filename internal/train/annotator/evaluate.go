package annotator

import (
	"fmt"

	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// Accuracy is the percentage of words that an annotator gets right, given the
// words alone. LAS compares whole labels, and counts punctuation. Types is over
// the heads of typed mentions.
type Accuracy struct {
	UPOS, XPOS, Lemmas, UAS, LAS, Types float64
}

func (a Accuracy) String() string {
	return fmt.Sprintf("UPOS %.2f, XPOS %.2f, lemmas %.2f, UAS %.2f, LAS %.2f, types %.2f", a.UPOS, a.XPOS, a.Lemmas,
		a.UAS, a.LAS, a.Types)
}

type ratio struct{ right, all int }

func (r *ratio) add(right bool) {
	r.all++
	if right {
		r.right++
	}
}

func (r *ratio) percent() float64 { return 100 * float64(r.right) / float64(max(r.all, 1)) }

// Evaluate annotates the words of docs afresh, and compares.
func Evaluate(a *annotate.Annotator, docs []*doc.Document) Accuracy {
	var upos, xpos, lemmas, uas, las, types ratio
	for _, d := range docs {
		goldTypes := headTypes(d)
		for _, gold := range d.Sentences {
			s := a.Annotate(gold.Bare())
			for i, want := range gold.Words {
				got := s.Words[i]
				upos.add(got.UPOS == want.UPOS)
				xpos.add(got.XPOS == want.XPOS)
				lemmas.add(got.Lemma == want.Lemma)
				uas.add(got.Head == want.Head)
				las.add(got.Head == want.Head && got.Deprel == want.Deprel)
				if t, ok := goldTypes[want.Span]; ok {
					types.add(int(s.Tokens[i].Type) == t)
				}
			}
		}
	}
	return Accuracy{upos.percent(), xpos.percent(), lemmas.percent(), uas.percent(), las.percent(), types.percent()}
}
