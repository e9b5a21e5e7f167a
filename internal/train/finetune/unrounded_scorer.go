package finetune

import (
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/safetensors"
)

// floatNetwork scores as training/scorer.py does, with the constants of the packed network.
type floatNetwork struct {
	packed                       *scorer.SimilarityNetwork
	context, similarity, project linear
	shift, reduce, output        []float32
}

func newFloatNetwork(r *safetensors.Reader, packed *scorer.SimilarityNetwork) *floatNetwork {
	return &floatNetwork{
		packed, newLinear(r, "scorer.context"), newLinear(r, "scorer.similarity"), newLinear(r, "scorer.project"),
		table(r, "scorer.shift"), table(r, "scorer.reduce"), table(r, "scorer.output"),
	}
}

func (n *floatNetwork) Begin(scheme scorer.Scheme) scorer.Scorer {
	return &floatScorer{n, scheme, map[*mention.Mention]floatMention{}, n.packed.NewSecondScorer()}
}

type floatScorer struct {
	*floatNetwork
	scheme   scorer.Scheme
	mentions map[*mention.Mention]floatMention
	second   *scorer.SecondScorer
}

// floatMention is what a mention brings to the scores.
type floatMention struct {
	contexts, queries, keys [][]float32
	spurious                float32
}

func (s *floatScorer) Read(queue []*mention.Mention, passage scorer.Passage) {
	s.second.Read(queue, passage)
	for _, m := range queue {
		vector := scorer.MentionVector(nil, m, passage.Of(m))
		context := s.context.of(vector)
		for i, v := range context {
			context[i] = kernel.Tanh(v)
		}
		both := slices.Collect(slices.Chunk(s.similarity.of(vector), scorer.KeySize))
		s.mentions[m] = floatMention{
			slices.Collect(slices.Chunk(s.project.of(context), s.packed.Width)),
			both[:scorer.Similarities], both[scorer.Similarities:], 1 - m.Found,
		}
	}
}

// outputs returns those of the hidden layer that sums the rows of a table and the contexts.
func (s *floatScorer) outputs(table []float32, rows []int32, contexts ...[]float32) (out []float32) {
	hidden := make([]float32, s.packed.Width)
	kernel.AddRows(hidden, table, rows)
	for _, context := range contexts {
		kernel.Axpy(hidden, 1, context)
	}
	for i, v := range hidden {
		hidden[i] = max(v, 0)
	}
	for weights := range slices.Chunk(s.output, len(hidden)) {
		out = append(out, dot(hidden, weights))
	}
	return out
}

func (s *floatScorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	n, own := s.packed, s.mentions[m]
	anaphor := slices.Clip(n.Rows.Anaphor(nil, s.scheme, m))
	scores[0] = s.outputs(s.shift, anaphor, own.contexts[scorer.ShiftContext])[0] + n.ShiftBias[m.Kind] +
		n.Bias.Of(m, s.scheme)
	var pair feature.Pair
	pair.Start(m)
	for i, c := range candidates {
		pair.Next(c)
		last := s.mentions[c.Last()]
		contexts := [][]float32{own.contexts[scorer.AnaphorContext], last.contexts[scorer.LastContext]}
		if c.Described != nil {
			contexts = append(contexts, s.mentions[c.Described].contexts[scorer.DescribedContext])
		}
		out := s.outputs(s.reduce, n.Rows.Pair(n.Rows.Antecedent(anaphor, c.Entity), &pair), contexts...)
		scores[1+i] = out[1] - n.Penalty(own.spurious, last.spurious, c.Size)
		for which, similarity := range s.similarities(own.queries, c.Entity) {
			scores[1+i] += similarity * (1 + out[2+which])
		}
	}
	s.second.Add(scores, m, candidates)
}

func (s *floatScorer) similarities(queries [][]float32, e *forest.Entity) [scorer.Similarities]float32 {
	const scale = 8 // the root of a key's size
	var each [scorer.Similarities][]float32
	for _, earlier := range e.Mentions {
		for which, key := range s.mentions[earlier].keys {
			each[which] = append(each[which], dot(queries[which], key)/scale)
		}
	}
	var sum float32
	for _, v := range each[2] {
		sum += v
	}
	return [...]float32{
		slices.Max(each[0]), slices.Max(each[1]), sum / float32(len(e.Mentions)), each[3][len(e.Mentions)-1],
	}
}

func (s *floatScorer) Observe(e *forest.Entity) { s.second.Observe(e) }
