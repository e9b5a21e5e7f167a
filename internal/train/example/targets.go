package example

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// Target is a mention that a finder should propose.
type Target struct {
	annotate.Proposal
	// Entity is the index of its entity, or Spurious.
	Entity int
}

// Targets returns those of each sentence of d, which has trees. OntoNotes marks no singletons, so
// for that scheme the phrases of each tree are given, and stand in for them.
func Targets(d *doc.Document, entities []doc.Entity, phrases [][]annotate.Proposal) [][]Target {
	targets := make([][]Target, len(d.Sentences))
	for entity, e := range entities {
		for _, m := range e.Mentions {
			i, words, ok := d.Locate(m.Span)
			if ok && !slices.ContainsFunc(targets[i], func(t Target) bool { return t.Range == words }) {
				targets[i] = append(targets[i], Target{annotate.Proposal{Range: words, Probability: 1}, entity})
			}
		}
	}
	for i, s := range d.Sentences {
		anchorEach(s, targets[i])
	}
	for i := range phrases {
		for _, p := range phrases[i] {
			if p.Probability = 1; !slices.ContainsFunc(targets[i], func(t Target) bool {
				return t.Anchor == p.Anchor || t.Range == p.Range || t.Crosses(p.Range)
			}) {
				targets[i] = append(targets[i], Target{p, Spurious})
			}
		}
	}
	return targets
}

// anchorEach gives the mentions of a sentence different anchors where it can. Of two with
// one head, the longer takes the highest word outside the shorter.
func anchorEach(s *doc.Sentence, targets []Target) {
	slices.SortStableFunc(targets, func(a, b Target) int { return a.Len() - b.Len() })
	for i := range targets {
		p := &targets[i]
		p.Anchor = mention.Anchor(s, p.Range)
		if !slices.ContainsFunc(targets[:i], func(q Target) bool { return q.Anchor == p.Anchor }) {
			continue
		}
		var free []doc.Range
		for w := p.First; w < p.End; w++ {
			if !slices.ContainsFunc(targets[:i], func(q Target) bool { return q.Has(w) }) {
				free = append(free, doc.Range{First: w, End: w + 1})
			}
		}
		if free != nil {
			p.Anchor = s.HeadOf(free...)
		}
	}
}
