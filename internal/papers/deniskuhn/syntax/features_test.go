package syntax_test

import (
	"slices"
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/testutil/modeltest"
)

func TestFStructureFeatures(t *testing.T) {
	set := &feature.Set{}
	for _, f := range syntax.Features() {
		set.Add(f)
	}
	d := modeltest.Parsed(t, "Ana/NNP/2/nsubj told/VBD/0/root Leo/NNP/2/iobj to/TO/5/mark wash/VB/2/xcomp him/PRP/5/obj")
	values := func(config mention.Config, earlier string) (all []int) {
		q, f := modeltest.Extract(t, d, config), forest.New(forest.Limits{})
		m, p := q.Find(t, "him"), feature.Pair{}
		e := f.Shift(q.Find(t, earlier))
		p.Start(m)
		p.Next(f.Candidates(nil, m)[0])
		for i := range set.Anaphor {
			all = append(all, int(set.Anaphor[i].Anaphor(m)), int(set.Antecedent[i].Antecedent(e)))
		}
		return append(all, set.Pair[0].Pair(&p), set.Pair[1].Pair(&p))
	}
	const subj, obj, xcomp, functions = int(syntax.Subj), int(syntax.Obj), int(syntax.XComp), int(syntax.Functions)
	const uncommanded, bySubject, coarguments = 1, 4, 5
	asked := mention.Config{Depths: mention.Depths{FStructures: true}, Locator: syntax.Locator{}}
	for _, c := range []struct{ got, want []int }{
		{values(asked, "Ana"), []int{2 * obj, 2 * subj, xcomp*functions + obj, subj, 2, 1, subj*functions + obj, bySubject}},
		{values(asked, "Leo"), []int{2 * obj, 2*obj + 1, xcomp*functions + obj, obj, 2, 1, obj*functions + obj, coarguments}},
		{values(mention.Config{}, "Ana"), []int{0, 0, 0, 0, 0, 0, 0, uncommanded}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}
