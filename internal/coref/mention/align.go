package mention

import "limeric/internal/doc"

// Unaligned is the place, and the label, of a mention that has no partner.
const Unaligned = -1

// AlignmentStages is the number of stages that Align has.
const AlignmentStages = 3

// Align pairs extracted mentions with gold ones, each at most once, and returns
// the index in gold of each extracted mention. It runs the first stages of
// Webster (2016), section 4.2.1: the same span; the same head and number of
// conjuncts; the same first word, and at least half of the gold mention covered.
func Align(extracted, gold []*Mention, stages int) []int {
	partner, taken := make([]int, len(extracted)), make([]bool, len(gold))
	bySentence := map[int][]int{}
	for i, m := range extracted {
		partner[i], bySentence[m.Sentence] = Unaligned, append(bySentence[m.Sentence], i)
	}
	fits := [AlignmentStages]func(e, g *Mention) bool{
		func(e, g *Mention) bool { return e.Span == g.Span },
		func(e, g *Mention) bool { return e.Head == g.Head && e.Conjuncts == g.Conjuncts },
		func(e, g *Mention) bool {
			return e.Words.Len() > 1 && g.Words.Len() > 1 && e.Words.First == g.Words.First &&
				2*overlap(e.Words, g.Words) >= g.Words.Len()
		},
	}
	for _, fit := range fits[:stages] {
		for j, g := range gold {
			best := Unaligned
			for _, i := range bySentence[g.Sentence] {
				if !taken[j] && partner[i] == Unaligned && fit(extracted[i], g) &&
					(best == Unaligned || overlap(extracted[i].Words, g.Words) > overlap(extracted[best].Words, g.Words)) {
					best = i
				}
			}
			if best != Unaligned {
				partner[best], taken[j] = j, true
			}
		}
	}
	return partner
}

// Labels gives each extracted mention the index of its gold partner's entity. The gold
// mentions are those of the entities.
func Labels(extracted, gold []*Mention, entities []doc.Entity) []int {
	labels, entityAt := Align(extracted, gold, AlignmentStages), doc.EntitiesBySpan(entities)
	for i, partner := range labels {
		if partner != Unaligned {
			labels[i] = entityAt[gold[partner].Span]
		}
	}
	return labels
}

func overlap(a, b doc.Range) int { return min(a.End, b.End) - max(a.First, b.First) }
