package unrounded

import (
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/kernel"
)

// floats scores as training/scorer.py does.
type floats struct {
	*Model
	sides map[*mention.Mention]sides
}

// sides is what a mention brings to the scores.
type sides struct{ contexts, queries, keys [][]float32 }

func (s *floats) describe(m *mention.Mention, vector []float32) {
	context, both := s.context.apply(vector), s.likeness.apply(vector)
	for i, v := range context {
		context[i] = kernel.Tanh(v)
	}
	ways := slices.Collect(slices.Chunk(both, len(both)/2/scorer.Ways))
	s.sides[m] = sides{slices.Collect(slices.Chunk(s.project.apply(context), s.network.Width)), ways[:scorer.Ways], ways[scorer.Ways:]}
}

// outputs returns those of the hidden layer that sums the rows of a table and the contexts.
func (s *floats) outputs(table []float32, rows []int32, contexts ...[]float32) (out []float32) {
	hidden := make([]float32, s.network.Width)
	kernel.AddRows(hidden, table, rows)
	for _, context := range contexts {
		kernel.Axpy(hidden, 1, context)
	}
	for i, v := range hidden {
		hidden[i] = max(v, 0)
	}
	for weights := range slices.Chunk(s.outcomes, len(hidden)) {
		out = append(out, dot(hidden, weights))
	}
	return out
}

func (s *floats) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	n, own := s.network, s.sides[m]
	anaphor := slices.Clip(n.Rows.Anaphor(nil, s.packed.Scheme, m))
	scores[0] = s.outputs(s.shift, anaphor, own.contexts[scorer.ShiftContext])[0] + n.ShiftBias[m.Kind] + n.Likeness.Bias.Of(m, s.packed.Scheme)
	var pair feature.Pair
	pair.Start(m)
	for i, c := range candidates {
		pair.Next(c)
		contexts := [][]float32{own.contexts[scorer.AnaphorContext], s.sides[c.Last()].contexts[scorer.LastContext]}
		if c.Described != nil {
			contexts = append(contexts, s.sides[c.Described].contexts[scorer.DescribedContext])
		}
		out := s.outputs(s.reduce, n.Rows.Pair(n.Rows.Antecedent(anaphor, c.Entity), &pair), contexts...)
		scores[1+i] = out[1] - n.Likeness.Doubts(m, c.Entity)
		for way, likeness := range s.liken(own.queries, c.Entity) {
			scores[1+i] += likeness * (1 + out[2+way])
		}
	}
}

func (s *floats) liken(queries [][]float32, e *forest.Entity) [scorer.Ways]float32 {
	const scale = 8 // the root of a key's size
	var each [scorer.Ways][]float32
	for _, earlier := range e.Mentions {
		for way, key := range s.sides[earlier].keys {
			each[way] = append(each[way], dot(queries[way], key)/scale)
		}
	}
	var sum float32
	for _, v := range each[2] {
		sum += v
	}
	return [...]float32{slices.Max(each[0]), slices.Max(each[1]), sum / float32(len(e.Mentions)), each[3][len(e.Mentions)-1]}
}

func (*floats) Observe(*forest.Entity) {}
