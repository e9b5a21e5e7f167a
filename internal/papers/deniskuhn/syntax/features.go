package syntax

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
)

// The relations of an anaphor to an earlier mention in their f-structure, the closest last.
const (
	fOtherSentence = iota
	fUncommanded
	fCommands
	fCommanded
	fCommandedBySubject
	fCoarguments
	fRelations
)

func fPlace(m *mention.Mention) *Place { return PlaceOf(m, FStructure) }

func fRelation(anaphor, earlier *mention.Mention) int {
	switch a, b := fPlace(anaphor), fPlace(earlier); {
	case anaphor.Sentence != earlier.Sentence:
		return fOtherSentence
	case a.Coargument(b):
		return fCoarguments
	case b.Commands(a):
		return fCommanded + is(b.Function == Subj)
	case a.Commands(b):
		return fCommands
	}
	return fUncommanded
}

// Features is Figure 4 of the paper for an anaphor and an entity, so that the other scorers can use it.
func Features() []*feature.Feature {
	const functions = int(Functions)
	all := append(feature.WithClosest(
		feature.OfAnaphor("f-function", feature.Grammar, 2*functions, func(m *mention.Mention) int {
			return 2*int(fPlace(m).Function) + is(fPlace(m).Shared)
		}),
		feature.OfAnaphor("f-path", feature.Grammar, functions*functions, func(m *mention.Mention) int {
			return int(fPlace(m).Path[1])*functions + int(fPlace(m).Path[0])
		}),
		feature.OfAnaphor("f-path-length", feature.Grammar, 7, func(m *mention.Mention) int {
			return feature.Coarse(fPlace(m).Length, 7)
		}),
	),
		feature.OfPair("f-transition", feature.Grammar, functions*functions, func(p *feature.Pair) int {
			return int(fPlace(p.Closest).Function)*functions + int(fPlace(p.Anaphor).Function)
		}),
		feature.OfPair("f-command", feature.Grammar, fRelations, func(p *feature.Pair) int {
			if p.Closest.Paragraph != p.Anaphor.Paragraph {
				return fOtherSentence
			}
			return p.Best(fRelation)
		}),
	)
	for _, f := range all {
		f.Asks = func(c *mention.Config) { c.FStructures, c.Locator = true, Locator{} }
	}
	return all
}

func is(b bool) int {
	if b {
		return 1
	}
	return 0
}
