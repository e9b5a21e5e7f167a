package finder

import (
	"cmp"
	"slices"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
)

// Scores is what a network makes of the words of one sentence.
type Scores interface {
	Words() int
	// Anchor is the log odds that a word anchors a mention.
	Anchor(word int) float32
	// Follow is told, in order, the anchors that Edges will be asked of.
	Follow(anchors []int)
	// Edges scores the words from an anchor outwards as the outermost one on that side.
	Edges(scores []float32, anchor, side int)
}

// negligible is the probability below which a word is not followed up. Its log odds are above negligibleOdds.
const negligible, negligibleOdds = 0.03, -3.5

// Choose returns the mentions of a sentence, of which none cross. It takes the tree's phrases as evidence.
func (c *Config) Choose(scheme int, s Scores, tree []annotate.Proposal) []annotate.Proposal {
	found, room := make([]candidate, 0, 32), rooms.Get().(*room)
	defer rooms.Put(room)
	room.anchors, room.anchored = room.anchors[:0], room.anchored[:0]
	for word := range s.Words() {
		// Most words are so far below that the exponential is not worth taking.
		if odds := s.Anchor(word); odds > negligibleOdds {
			if anchored := 1 / (1 + kernel.Exp(-odds)); anchored >= negligible {
				room.anchors, room.anchored = append(room.anchors, word), append(room.anchored, anchored)
			}
		}
	}
	s.Follow(room.anchors)
	for i, anchor := range room.anchors {
		anchored := room.anchored[i]
		parsed := doc.Range{First: -1}
		if i := slices.IndexFunc(tree, func(p annotate.Proposal) bool { return p.Anchor == anchor }); i >= 0 {
			parsed = tree[i].Range
		}
		first, start := c.edge(room, scheme, s, anchor, before, parsed.First)
		last, end := c.edge(room, scheme, s, anchor, after, parsed.End-1)
		probability := anchored * float32(start*end)
		if probability > 0 { // It is no number where a damaged network overflows.
			found = append(found, candidate{
				annotate.Proposal{Range: doc.Range{First: first, End: last + 1}, Anchor: anchor, Probability: probability},
				anchored,
			})
		}
	}
	return keep(found, c.Least[scheme])
}

// room is the memory that Choose works in.
type room struct {
	anchors  []int
	anchored []float32
	// edge holds the scores of one, and what kernel.SumExp needs after them.
	edge [distances + kernel.Lanes]float32
}

var rooms = sync.Pool{New: func() any { return new(room) }}

// edge returns the likeliest outermost word on one side of an anchor, and its probability.
func (c *Config) edge(r *room, scheme int, s Scores, anchor, side, parsed int) (word int, probability float32) {
	step, beside := 2*side-1, [sides]int{anchor, s.Words() - 1 - anchor}
	scores := r.edge[:1+min(beside[side], annotate.Reach[side])]
	s.Edges(scores, anchor, side)
	if distance := step * (parsed - anchor); 0 <= distance && distance < len(scores) {
		scores[distance] += c.TreeEdge[scheme]
	}
	best := kernel.Argmax(scores)
	return anchor + step*best, 1 / kernel.SumExp(scores, scores[best])
}

type candidate struct {
	annotate.Proposal
	// anchored is the probability that there is a mention here, whatever its edges.
	anchored float32
}

// keep pools the anchors that agree on a span, as the two words of a name may, and keeps
// the likelier of two spans that cross.
func keep(found []candidate, least float32) []annotate.Proposal {
	likelier := func(a, b candidate) int { return cmp.Compare(b.Probability, a.Probability) }
	slices.SortStableFunc(found, likelier)
	pooled := found[:0]
	for _, c := range found {
		if i := slices.IndexFunc(pooled, func(p candidate) bool { return p.Range == c.Range }); i >= 0 {
			pooled[i].anchored, pooled[i].Probability = pooled[i].anchored+c.anchored,
				min(pooled[i].Probability+c.Probability, 1)
		} else {
			pooled = append(pooled, c)
		}
	}
	if len(pooled) < len(found) {
		slices.SortStableFunc(pooled, likelier)
	}
	kept := make([]annotate.Proposal, 0, len(pooled))
	for _, c := range pooled {
		if c.anchored >= least && !slices.ContainsFunc(kept, func(p annotate.Proposal) bool { return p.Crosses(c.Range) }) {
			kept = append(kept, c.Proposal)
		}
	}
	return kept
}
