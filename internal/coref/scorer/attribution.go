package scorer

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// The parts of a score that come from the annotator's view of the words.
var (
	anaphorContext = doc.Reason{Feature: "anaphor.context", Text: "the sentence around the mention"}
	entityContext  = doc.Reason{Feature: "entity.context", Text: "the sentences around the entity's mentions"}
)

// Explain implements Explainer. A hidden layer has no weight for each feature, so a
// feature's part is what the score would lose if it had its typical value: the mean
// of its embeddings, by how often training met each with this kind of mention. The
// parts therefore need not add up to the score.
func (s *NetworkScorer) Explain(m *mention.Mention, candidates []forest.Candidate, move int) []doc.Reason {
	if move == shiftreduce.Shift {
		return nil
	}
	s.pair.Start(m)
	for _, c := range candidates[:move] {
		s.pair.Next(c)
	}
	c, w := candidates[move-1], s.Width
	shift, reduce := make([]int16, w), make([]int16, w)
	kernel.SumRows(shift, s.context(ShiftContext), s.Shift, s.AnaphorRows)
	kernel.SumRows(reduce, s.context(AnaphorContext), s.Reduce, s.Rows.Pair(nil, &s.pair))
	for i := range reduce {
		reduce[i] += c.Encoding[i]
	}
	// loss is what a move's score loses where its hidden layer loses part.
	loss := func(hidden, output []int16, part []float64) (sum float64) {
		for i, h := range hidden {
			sum += float64((max(float64(h), 0) - max(float64(h)-part[i], 0)) * float64(output[i]))
		}
		return float64(sum * float64(s.Unit)) // Rounded, so that arm64 does not fuse it with a subtraction.
	}
	var reasons []doc.Reason
	part := make([]float64, w)
	add := func(f *feature.Feature, first int32, value uint64) {
		weight := loss(reduce, s.Output[w:], s.atypical(part, s.Reduce, m.Kind, f, first, value))
		if f.Anaphor != nil {
			weight -= loss(shift, s.Output[:w], s.atypical(part, s.Shift, m.Kind, f, first, value))
		}
		reasons = append(reasons, doc.Reason{Feature: f.Name, Text: f.Say(value), Weight: weight})
	}
	r := s.Rows
	for i, f := range r.features.Anaphor {
		add(f, r.anaphor[i], f.Anaphor(m))
	}
	for i, f := range r.features.Antecedent {
		add(f, r.antecedent[i], f.Antecedent(c.Entity))
	}
	for i, f := range r.features.Pair {
		add(f, r.pair[i], uint64(f.Pair(&s.pair)))
	}

	// What a hidden layer has beyond its rows comes from contexts.
	typical := make([]float32, 2*Contexts*w)
	s.Project.Apply(typical, make([]float32, Contexts*w), s.Typical[2*int(m.Kind)*s.Context:][:2*s.Context])
	beyond := func(sum []int16, table []int8, rows []int32, maps ...int) []float64 {
		own := make([]int16, w)
		kernel.SumRows(own, own, table, rows)
		for i := range part {
			part[i] = float64(sum[i] - own[i])
			for _, which := range maps {
				part[i] -= float64(typical[which*w+i])
			}
		}
		return part
	}
	anaphor, entity, ofEntity := anaphorContext, entityContext, []int{Contexts + LastContext, Contexts + DescribedContext}
	if c.Described == nil {
		ofEntity = ofEntity[:1]
	}
	anaphor.Weight = loss(reduce, s.Output[w:], beyond(s.context(AnaphorContext), s.Reduce, s.AnaphorRows, AnaphorContext))
	anaphor.Weight -= loss(shift, s.Output[:w], beyond(shift, s.Shift, s.AnaphorRows, ShiftContext))
	entity.Weight = loss(reduce, s.Output[w:], beyond(c.Encoding, s.Reduce, r.Antecedent(nil, c.Entity), ofEntity...))
	return append(reasons, anaphor, entity)
}

// atypical sets part to a value's embedding less the feature's mean one, which for
// words is that of an unknown word.
func (n *Network) atypical(
	part []float64, table []int8, kind mention.Kind, f *feature.Feature, first int32, value uint64,
) []float64 {
	clear(part)
	add := func(row int32, share float64) {
		for i, v := range table[int(row)*n.Width:][:n.Width] {
			part[i] += float64(share * float64(v))
		}
	}
	for _, row := range n.Rows.append(nil, f, first, value) {
		add(row, 1)
	}
	uses, total := n.Uses[int(kind)*n.Rows.Closed()+int(first):][:f.Values], 0.0
	for _, count := range uses {
		total += float64(count)
	}
	for v, count := range uses {
		if count > 0 {
			add(first+int32(v), -float64(count)/total)
		}
	}
	return part
}
