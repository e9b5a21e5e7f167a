package annotator

import (
	"math"
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
	"limeric/internal/train/distil"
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
	// The rest learn from a teacher. pretrained maps its embeddings to the network's, and vectors
	// the top layer to its vectors. priors has a link's score for each of linkPriors.
	mentions, links, vectors linear
	pretrained               kernel.View
	priors                   []float32
}

func denseSize(l *annotate.Layout) int {
	size := (2*l.Hidden+1)*annotate.Columns + (annotate.RelationWidth+1)*annotate.MaxRelations
	for layer := range l.Layers {
		size += 2 * (l.LayerInput(layer) + 1 + l.Hidden) * 3 * l.Hidden
	}
	size += (2*l.Hidden + 1) * (annotate.MentionColumns + 2*annotate.LinkWidth + distil.Width)
	return size + distil.Width*l.Embedding + linkPriors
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
	p.mentions, p.links = affine(2*l.Hidden, annotate.MentionColumns), affine(2*l.Hidden, 2*annotate.LinkWidth)
	p.vectors, p.pretrained, p.priors = affine(2*l.Hidden, distil.Width), matrix(distil.Width, l.Embedding), flat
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
	fill(p.mentions.weights, 0.7)
	fill(p.links.weights, 1)
	fill(p.vectors.weights, 0.5)
	fill(p.pretrained, 0.3)
}

func (l linear) quantize() annotate.Linear {
	return annotate.Linear{Matrix: kernel.QuantizeMatrix(l.weights.Data, l.weights.Rows), Bias: l.bias}
}

func (p *parameters) quantize(layout annotate.Layout, data *dataset, embeddings []float32) *annotate.Weights {
	w := &annotate.Weights{
		Layout: layout, Vocabulary: data.vocabulary, Output: p.output.quantize(), Relation: p.relation.quantize(),
		Mentions: p.mentions.quantize(), Links: p.links.quantize(),
	}
	embeddings, vector := slices.Clone(embeddings), kernel.Dense(make([]float32, distil.Width), distil.Width)
	for row, pretrained := range data.pretrained {
		if pretrained != nil {
			widen(vector.Data, pretrained)
			folded := kernel.Dense(embeddings[row*layout.Embedding:][:layout.Embedding], layout.Embedding)
			clear(folded.Data)
			kernel.Gemm(folded, vector, p.pretrained)
		}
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
