package feature

import (
	"limeric/internal/coref/mention"
	"limeric/internal/papers/deniskuhn/syntax"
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

func fPlace(m *mention.Mention) *syntax.Place { return m.Place(syntax.FStructure) }

func fRelation(anaphor, earlier *mention.Mention) int {
	switch a, b := fPlace(anaphor), fPlace(earlier); {
	case anaphor.Sentence != earlier.Sentence:
		return fOtherSentence
	case a.Coargument(b):
		return fCoarguments
	case b.Commands(a):
		return fCommanded + is(b.Function == syntax.Subj)
	case a.Commands(b):
		return fCommands
	}
	return fUncommanded
}

// fstructure is Figure 4 of Denis and Kuhn (2006) for an anaphor and an entity.
func fstructure() []*Feature {
	const functions = int(syntax.Functions)
	all := append(withClosest(
		anaphor("f-function", Grammar, 2*functions, func(m *mention.Mention) int { return 2*int(fPlace(m).Function) + is(fPlace(m).Shared) }),
		anaphor("f-path", Grammar, functions*functions, func(m *mention.Mention) int {
			return int(fPlace(m).Path[1])*functions + int(fPlace(m).Path[0])
		}),
		anaphor("f-path-length", Grammar, 7, func(m *mention.Mention) int { return coarse(fPlace(m).Length, 7) }),
	),
		pair("f-transition", Grammar, functions*functions, func(p *Pair) int {
			return int(fPlace(p.last).Function)*functions + int(fPlace(p.Anaphor).Function)
		}),
		pair("f-command", Grammar, fRelations, func(p *Pair) int {
			if p.last.Paragraph != p.Anaphor.Paragraph {
				return fOtherSentence
			}
			return p.best(fRelation)
		}),
	)
	for _, f := range all {
		f.asks = func(c *mention.Config) { c.FStructures = true }
	}
	return all
}
