package scorer

import (
	"math"
	"slices"
	"sync"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
)

// SimilarityScorer scores one document with a SimilarityNetwork.
type SimilarityScorer struct {
	*NetworkScorer
	model  *SimilarityNetwork
	second *SecondScorer
	// waiting is the passage's mentions that are not scored yet.
	waiting []anaphor
	current anaphor
	// similarities is those of the last Score, by candidate.
	similarities []float32
}

// member is what is kept of a mention for as long as its entity keeps that.
type member struct {
	mention *mention.Mention
	keys    []int16
	// spurious is 1 less the finder's probability.
	spurious float32
}

type anaphor struct {
	member
	queries []int16
}

// members has one for each of an entity's Mentions.
type members []member

func membersOf(e *forest.Entity) members {
	all, _ := e.Vectors.(members) // A new entity has none.
	return all
}

// MentionVector appends the encoder's vectors of a mention's anchor, first word and last.
func MentionVector(dst []float32, m *mention.Mention, s *annotate.Sentence) []float32 {
	width := len(s.Vectors) / len(s.Words)
	for _, word := range [...]int{m.Anchor, m.Words.First, m.Words.End - 1} {
		dst = append(dst, s.Vectors[word*width:][:width]...)
	}
	return dst
}

type readSpace struct{ vectors, contexts, keys []float32 }

var readSpaces = sync.Pool{New: func() any { return new(readSpace) }}

// Read implements Scorer.
func (s *SimilarityScorer) Read(queue []*mention.Mention, passage Passage) {
	const size, together = Similarities * KeySize, 48
	space := readSpaces.Get().(*readSpace)
	defer readSpaces.Put(space)
	var all [][]int8
	s.waiting = nil
	for some := range slices.Chunk(queue, together) {
		vectors := space.vectors[:0]
		for _, m := range some {
			vectors = MentionVector(vectors, m, passage.Of(m))
		}
		contexts := kernel.Resize(space.contexts, len(some)*EncodedContext)
		keys := kernel.Resize(space.keys, len(some)*2*size)
		*space = readSpace{vectors, contexts, keys}
		s.model.context.Apply(contexts, vectors)
		s.model.keys.Apply(keys, vectors)
		for i := range keys {
			keys[i] = max(math.MinInt16, min(keys[i]*keySteps, math.MaxInt16))
		}
		for i, m := range some {
			a := anaphor{member{m, make([]int16, size), 1 - m.Found}, make([]int16, size)}
			context := make([]int8, EncodedContext)
			kernel.Squash(context, contexts[i*EncodedContext:])
			kernel.RoundAll(a.queries, keys[2*i*size:][:size])
			kernel.RoundAll(a.keys, keys[(2*i+1)*size:][:size])
			s.waiting, all = append(s.waiting, a), append(all, context)
		}
	}
	s.Expect(all)
	s.second.Read(queue, passage)
}

// Score implements shiftreduce.Scorer.
func (s *SimilarityScorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.current, s.waiting, s.similarities = s.waiting[0], s.waiting[1:], s.similarities[:0]
	if s.scoreShift(scores, m, candidates) {
		scores[0] += s.model.Bias.Of(m, s.scheme)
	}
	for i, c := range candidates {
		scores[1+i] = s.scoreReduction(i, c.Entity)
		s.similarities = append(s.similarities, s.similarity(c.Entity))
		scores[1+i] += s.similarities[i] - s.penalty(c.Entity)
	}
	s.second.Add(scores, m, candidates)
}

// similarity is that of the reduction that was scored last.
func (s *SimilarityScorer) similarity(e *forest.Entity) (total float32) {
	product := func(which int, earlier *member) int64 {
		return int64(kernel.Dot(s.current.queries[which*KeySize:][:KeySize], earlier.keys[which*KeySize:][:KeySize]))
	}
	all := membersOf(e)
	sums := [Similarities]int64{math.MinInt64, math.MinInt64, toLast: product(toLast, &all[len(all)-1])}
	for i := range all {
		sums[0], sums[1] = max(sums[0], product(0, &all[i])), max(sums[1], product(1, &all[i]))
		sums[toMean] += product(toMean, &all[i])
	}
	sums[toMean] /= int64(len(all))
	for which, sum := range sums {
		gate := kernel.ReluDot(s.hidden, e.Encoding, s.model.Gates[which*s.Width:][:s.Width])
		total += float32(float32(float32(sum)*similarityUnit) * (1 + float32(float32(gate)*s.model.GateUnit)))
	}
	return total
}

func (s *SimilarityScorer) penalty(e *forest.Entity) float32 {
	all := membersOf(e)
	return s.model.Penalty(s.current.spurious, all[len(all)-1].spurious, e.Size)
}

// Observe implements shiftreduce.Scorer.
func (s *SimilarityScorer) Observe(e *forest.Entity) {
	s.NetworkScorer.Observe(e)
	s.second.Observe(e)
	known, kept := append(membersOf(e), s.current.member), make(members, 0, len(e.Mentions)+1)
	for _, m := range e.Mentions {
		kept = append(kept, known[slices.IndexFunc(known, func(k member) bool { return k.mention == m })])
	}
	e.Vectors = kept
}

// Merging implements shiftreduce.Merger.
func (s *SimilarityScorer) Merging(a, b *forest.Entity) {
	a.Vectors = slices.Concat(membersOf(a), membersOf(b))
	b.Vectors = a.Vectors
}

// Explain implements Explainer. The encoder's share is one reason, and so is a second network's.
func (s *SimilarityScorer) Explain(m *mention.Mention, candidates []forest.Candidate, move int) []doc.Reason {
	reasons := s.NetworkScorer.Explain(m, candidates, move)
	if reasons == nil {
		return nil
	}
	similarity, text := s.similarities[move-1], "it makes sense in this place"
	if similarity < 0 {
		text = "it makes little sense in this place"
	}
	if s.second != nil {
		lead, text := s.second.lead(move), "the wording and the grammar speak for it"
		if lead < 0 {
			text = "the wording and the grammar speak against it"
		}
		reasons = append(reasons, doc.Reason{Feature: "pair.ensemble", Text: text, Weight: float64(lead)})
	}
	return append(reasons,
		doc.Reason{Feature: "pair.likeness", Text: text, Weight: float64(similarity)},
		doc.Reason{
			Feature: "pair.doubt", Text: "one of the two phrases may not refer to anything",
			Weight: -float64(s.penalty(candidates[move-1].Entity)),
		})
}
