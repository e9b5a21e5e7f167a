package annotator

import (
	"math"
	"math/rand/v2"

	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
	"limeric/internal/train/optimize"
)

// linear is the map x -> x·weights + bias.
type linear struct {
	weights kernel.View
	bias    []float32
}

type lstm struct {
	input     linear
	recurrent kernel.View
}

// parameters are views of one flat slice: the network's dense weights, or
// their gradient.
type parameters struct {
	flat             []float32
	lstms            []lstm
	output, relation linear
}

func denseSize(l *annotate.Layout) int {
	size := (2*l.Hidden+1)*annotate.Columns + (annotate.RelationWidth+1)*annotate.MaxRelations
	for layer := range l.Layers {
		size += 2 * (l.LayerInput(layer) + 1 + l.Hidden) * 3 * l.Hidden
	}
	return size
}

func newParameters(l *annotate.Layout, flat []float32) *parameters {
	p := &parameters{flat: flat}
	matrix := func(in, out int) kernel.View {
		v := kernel.Dense(flat[:in*out], out)
		flat = flat[in*out:]
		return v
	}
	affine := func(in, out int) linear { return linear{matrix(in, out), matrix(1, out).Data} }
	for i := range 2 * l.Layers {
		p.lstms = append(p.lstms, lstm{affine(l.LayerInput(i/2), 3*l.Hidden), matrix(l.Hidden, 3*l.Hidden)})
	}
	p.output, p.relation = affine(2*l.Hidden, annotate.Columns), affine(annotate.RelationWidth, annotate.MaxRelations)
	return p
}

func (p *parameters) initialize(rng *rand.Rand) {
	fill := func(m kernel.View, gain float64) { optimize.Randomize(m.Data, gain/math.Sqrt(float64(m.Rows)), rng) }
	for _, l := range p.lstms {
		fill(l.input.weights, 1.2)
		fill(l.recurrent, 0.5)
	}
	fill(p.output.weights, 1)
	fill(p.relation.weights, 1)
}

func (l linear) quantize() annotate.Linear {
	return annotate.Linear{Matrix: kernel.QuantizeMatrix(l.weights.Data, l.weights.Rows), Bias: l.bias}
}

func (p *parameters) quantize(layout annotate.Layout, vocabulary []byte, embeddings []float32) *annotate.Weights {
	w := &annotate.Weights{
		Layout: layout, Vocabulary: vocabulary, Output: p.output.quantize(), Relation: p.relation.quantize(),
	}
	for _, x := range embeddings {
		w.Embeddings = append(w.Embeddings, annotate.QuantizeEmbedding(x))
	}
	for _, l := range p.lstms {
		w.LSTMs = append(w.LSTMs, annotate.LSTM{
			Input: l.input.quantize(), Recurrent: kernel.QuantizeMatrix(l.recurrent.Data, l.recurrent.Rows),
		})
	}
	return w
}
