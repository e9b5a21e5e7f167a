package finetune

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
	"limeric/internal/train/example"
)

// target is a mention that the finder should propose.
type target struct {
	annotate.Proposal
	// entity is the index of its entity, or example.Spurious.
	entity int
}

// targets returns those of each sentence. OntoNotes marks no singletons, so the tree's other
// phrases stand in for them.
func (f *Feed) targets(p *page, scheme scorer.Scheme, entities []doc.Entity) [][]target {
	d := p.document
	targets := make([][]target, len(d.Sentences))
	for entity, e := range entities {
		for _, m := range e.Mentions {
			i, words, ok := d.Locate(m.Span)
			if ok && !slices.ContainsFunc(targets[i], func(t target) bool { return t.Range == words }) {
				targets[i] = append(targets[i], target{annotate.Proposal{Range: words, Probability: 1}, entity})
			}
		}
	}
	for i, s := range d.Sentences {
		anchorEach(s, targets[i])
	}
	if scheme != scorer.OntoNotes {
		return targets
	}
	x := mention.NewExtractor(f.base.Lexicon, f.design.Mentions)
	for _, passage := range p.truth {
		for _, m := range x.Passage(passage) {
			if !slices.ContainsFunc(targets[m.Sentence], func(t target) bool {
				return t.Anchor == m.Anchor || t.Range == m.Words || t.Crosses(m.Words)
			}) {
				proposal := annotate.Proposal{Range: m.Words, Anchor: m.Anchor, Probability: 1}
				targets[m.Sentence] = append(targets[m.Sentence], target{proposal, example.Spurious})
			}
		}
	}
	return targets
}

// anchorEach gives the mentions of a sentence different anchors where it can. Of two with
// one head, the longer takes the highest word outside the shorter.
func anchorEach(s *doc.Sentence, targets []target) {
	slices.SortStableFunc(targets, func(a, b target) int { return a.Len() - b.Len() })
	for i := range targets {
		p := &targets[i]
		p.Anchor = mention.Anchor(s, p.Range)
		if !slices.ContainsFunc(targets[:i], func(q target) bool { return q.Anchor == p.Anchor }) {
			continue
		}
		var free []doc.Range
		for w := p.First; w < p.End; w++ {
			if !slices.ContainsFunc(targets[:i], func(q target) bool { return q.Has(w) }) {
				free = append(free, doc.Range{First: w, End: w + 1})
			}
		}
		if free != nil {
			p.Anchor = s.HeadOf(free...)
		}
	}
}

// withFound returns what the finder proposes in a sentence, and the annotated mentions that it
// misses. A proposal that has only its edges wrong still belongs to its entity.
func withFound(targets []target, found []annotate.Proposal) (all []target) {
	missed := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.entity == example.Spurious })
	for _, p := range found {
		all = append(all, target{p, example.Spurious})
	}
	for _, matches := range []func(a, b target) bool{
		func(a, b target) bool { return a.Range == b.Range },
		func(a, b target) bool { return a.Anchor == b.Anchor },
	} {
		for i, t := range all {
			j := slices.IndexFunc(missed, func(m target) bool { return matches(m, t) })
			if j >= 0 && t.entity == example.Spurious {
				all[i].entity = missed[j].entity
				missed = slices.Delete(missed, j, j+1)
			}
		}
	}
	return append(all, missed...)
}

// outsideLitBank also holds for vehicles, which GUM does not tell from other objects.
func outsideLitBank(e doc.Entity) bool {
	return e.Type != "person" && e.Type != "place" && e.Type != "organization"
}
