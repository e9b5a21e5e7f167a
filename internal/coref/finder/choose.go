package finder

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
)

// Scores is what a network makes of the words of one sentence.
type Scores interface {
	Words() int
	// Anchor is the log odds that a word anchors a mention.
	Anchor(word int) float32
	// Edge scores a word as the outermost one on a side of an anchor.
	Edge(anchor, side, word int) float32
}

// negligible is the probability below which a word is not followed up.
const negligible = 0.03

// Choose returns the mentions of a sentence, of which none cross. It takes the tree's phrases as evidence.
func (c *Config) Choose(scheme int, s Scores, tree []annotate.Proposal) []annotate.Proposal {
	found := make([]candidate, 0, 32)
	for anchor := range s.Words() {
		anchored := 1 / (1 + exp(-s.Anchor(anchor)))
		if anchored < negligible {
			continue
		}
		parsed := doc.Range{First: -1}
		if i := slices.IndexFunc(tree, func(p annotate.Proposal) bool { return p.Anchor == anchor }); i >= 0 {
			parsed = tree[i].Range
		}
		first, start := c.edge(scheme, s, anchor, before, parsed.First)
		last, end := c.edge(scheme, s, anchor, after, parsed.End-1)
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

// edge returns the likeliest outermost word on one side of an anchor, and its probability.
func (c *Config) edge(scheme int, s Scores, anchor, side, parsed int) (word int, probability float32) {
	scores, step, words := make([]float32, 0, distances), 2*side-1, s.Words()
	for w := anchor; w >= 0 && w < words && len(scores) <= annotate.Reach[side]; w += step {
		score := s.Edge(anchor, side, w)
		if w == parsed {
			score += c.TreeEdge[scheme]
		}
		scores = append(scores, score)
	}
	best, total := kernel.Argmax(scores), float32(0)
	for _, score := range scores {
		if gap := score - scores[best]; !(gap < -20) { // The rest add nothing to a float32 of 1 or more.
			total += exp(gap)
		}
	}
	return anchor + step*best, 1 / total
}

// exp is within 0.1% of math.Exp, whose last bit differs between processors.
func exp(x float32) float32 {
	const halvings = 8
	x = max(-20, min(x, 20)) / (1 << halvings)
	y := 1 + float32(x*(1+float32(x*(0.5+x/6))))
	for range halvings {
		y = float32(y * y)
	}
	return y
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
	slices.SortStableFunc(pooled, likelier)
	kept := make([]annotate.Proposal, 0, len(pooled))
	for _, c := range pooled {
		if c.anchored >= least && !slices.ContainsFunc(kept, func(p annotate.Proposal) bool { return p.Crosses(c.Range) }) {
			kept = append(kept, c.Proposal)
		}
	}
	return kept
}
