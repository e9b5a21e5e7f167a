// Package unrounded resolves with the float weights that the PyTorch recipe trained, and with
// PyTorch's own vectors, to measure what packing them into integers has lost.
package unrounded

import (
	"context"
	"math"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/safetensors"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
)

// Model is a packed model, which gives the design, with the weights that it was packed from.
type Model struct {
	packed                           *pipeline.Model
	network                          *scorer.Network
	hidden, output                   linear
	context, likeness, project       linear
	schemes, shift, reduce, outcomes []float32
}

// New takes a model that has an encoder.
func New(packed *pipeline.Model, weights safetensors.Set) (*Model, error) {
	r := &safetensors.Reader{Set: weights}
	m := &Model{
		packed: packed, network: packed.Weights.(*scorer.Network),
		hidden: newLinear(r, "spans.hidden"), output: newLinear(r, "spans.output"),
		context: newLinear(r, "scorer.context"), likeness: newLinear(r, "scorer.likeness"), project: newLinear(r, "scorer.project"),
		schemes: table(r, "spans.schemes"), shift: table(r, "scorer.shift"), reduce: table(r, "scorer.reduce"), outcomes: table(r, "scorer.output"),
	}
	return m, r.Err
}

func table(r *safetensors.Reader, name string) []float32 {
	return safetensors.Values[float32](r, name, r.Size(name, 0), r.Size(name, 1))
}

type linear struct{ weight, bias []float32 }

func newLinear(r *safetensors.Reader, name string) linear {
	l := linear{table(r, name+".weight"), make([]float32, r.Size(name+".weight", 0))}
	if _, ok := r.Set[name+".bias"]; ok {
		l.bias = safetensors.Values[float32](r, name+".bias", len(l.bias))
	}
	return l
}

func (l linear) apply(x []float32) (out []float32) {
	in := len(l.weight) / len(l.bias)
	for row := range slices.Chunk(x, in) {
		for o, bias := range l.bias {
			out = append(out, bias+dot(row, l.weight[o*in:]))
		}
	}
	return out
}

func dot(a, b []float32) (sum float32) {
	for i, v := range b[:len(a)] {
		sum += a[i] * v
	}
	return sum
}

// Resolve returns the entities of d in the model's own scheme, singletons among them. It takes
// a vector for each word.
func (m *Model) Resolve(ctx context.Context, d *doc.Document, vectors []float32) []doc.Entity {
	p, width := m.packed, m.packed.Encoding.Encoder.Width()
	x, s := mention.NewExtractor(p.Lexicon, p.Mentions), &floats{Model: m, sides: map[*mention.Mention]sides{}}
	machine := shiftreduce.New(p.Candidates, s)
	var entities []doc.Entity
	var own [][]float32
	for passage := range p.For(&p.Design).Passages(ctx, pipeline.Sentences(d)) {
		for i, sentence := range passage {
			size := len(sentence.Words) * width
			passage[i].Proposals = m.find(sentence, vectors[:size])
			own, vectors = append(own, vectors[:size]), vectors[size:]
		}
		for _, next := range x.Passage(passage) {
			at := func(word int) []float32 { return own[next.Sentence][word*width:][:width] }
			s.describe(next, slices.Concat(at(next.Anchor), at(next.Words.First), at(next.Words.End-1)))
			move := machine.Classify(next).Best()
			second, e := machine.Second(move), machine.Apply(move)
			if e.ID == len(entities) {
				entities = append(entities, doc.Entity{})
			}
			if entities[e.ID].Mentions = append(entities[e.ID].Mentions, doc.Mention{Span: next.Span}); second == nil {
				continue
			}
			if into, from := machine.Merge(e, second); into != nil {
				entities[into.ID].Mentions, entities[from.ID].Mentions = append(entities[into.ID].Mentions, entities[from.ID].Mentions...), nil
			}
		}
	}
	return slices.DeleteFunc(entities, func(e doc.Entity) bool { return e.Mentions == nil })
}

func (m *Model) find(s annotate.Sentence, vectors []float32) []annotate.Proposal {
	scheme, hidden := int(m.packed.Scheme), m.hidden.apply(vectors)
	for row := range slices.Chunk(hidden, len(m.hidden.bias)) {
		kernel.Axpy(row, 1, m.schemes[scheme*len(row):])
	}
	for i, v := range hidden {
		hidden[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
	return m.packed.Encoding.Finder.Decode(scheme, m.output.apply(hidden), mention.Phrases(s, m.packed.Mentions))
}
