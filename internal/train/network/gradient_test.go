package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"limeric/internal/coref/scorer"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/optimize/optimizetest"
)

func TestNetworkGradient(t *testing.T) {
	tr := traintest.Trainer(t, traintest.Job(t, Fast()))
	l, err := tr.Method.Begin(t.Context(), tr)
	if err != nil {
		t.Fatal(err)
	}
	n := l.(*learner)
	decisions := n.rollOut(n.quantize().NewScorer(scorer.OntoNotes),
		n.Prepare(t.Context(), &tr.Corpora[0], traintest.Stories("Ana")[0], false), policy{}, tr.Random(0, 0))
	loss := func() float64 { return n.members[0].backpropagate(decisions, rand.New(rand.NewPCG(1, 2))) }
	loss()
	m := n.members[0]
	var shift, reduce []float32
	for row := range int32(n.rows.Len()) {
		shift, reduce = append(shift, m.shiftGradient.Row(row)...), append(reduce, m.reduceGradient.Row(row)...)
	}
	for name, part := range map[string][2][]float32{
		"shift": {m.shift.Values, shift}, "reduce": {m.reduce.Values, reduce},
		"dense": {m.dense.Values, slices.Clone(m.denseGradient)},
	} {
		if got, want := optimizetest.Slopes(part[0], part[1], loss); math.Abs(got-want) > 0.03*want || want == 0 {
			t.Errorf("%s: the loss has slope %v, and the gradient says %v", name, got, want)
		}
	}
}
