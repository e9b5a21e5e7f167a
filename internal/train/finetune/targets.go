package finetune

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
	"limeric/internal/train/example"
)

type target = example.Target

func (f *Feed) targets(p *encodedText, scheme scorer.Scheme, entities []doc.Entity) [][]target {
	var phrases [][]annotate.Proposal
	if scheme == scorer.OntoNotes {
		for _, s := range slices.Concat(p.truth...) {
			phrases = append(phrases, mention.Phrases(s, f.design.Mentions))
		}
	}
	return example.Targets(p.document, entities, phrases)
}

// withFound returns what the finder proposes in a sentence, and the annotated mentions that it
// misses. A proposal that has only its edges wrong still belongs to its entity.
func withFound(targets []target, found []annotate.Proposal) (all []target) {
	missed := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.Entity == example.Spurious })
	for _, p := range found {
		all = append(all, target{Proposal: p, Entity: example.Spurious})
	}
	for _, matches := range []func(a, b target) bool{
		func(a, b target) bool { return a.Range == b.Range },
		func(a, b target) bool { return a.Anchor == b.Anchor },
	} {
		for i, t := range all {
			j := slices.IndexFunc(missed, func(m target) bool { return matches(m, t) })
			if j >= 0 && t.Entity == example.Spurious {
				all[i].Entity = missed[j].Entity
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
