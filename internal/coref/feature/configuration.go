package feature

import "limeric/internal/coref/mention"

// The relations of an anaphor to an earlier mention, those that binding theory
// cares about most last.
const (
	otherSentence = iota
	otherClause
	sameClause
	commandsEarlier
	commandedFromAbove
	commandedInClause
	predicated
	coordinated
	controller
	obliqueOfSubject
	coarguments
	inside
	sameSyntacticHead
	relations
)

func relation(a, b *mention.Mention) int {
	switch {
	case a.Sentence != b.Sentence:
		return otherSentence
	case a.Head == b.Head:
		return sameSyntacticHead
	case a.Overlaps(b.Span):
		return inside
	case a.Agent == b.Head && a.Role == mention.Oblique:
		return obliqueOfSubject
	case a.Agent == b.Head && a.Controlled:
		return controller
	case a.Agent == b.Head, a.Governor == b.Governor && a.Role <= mention.Oblique && b.Role <= mention.Oblique:
		return coarguments
	case a.Role == mention.Conjunct && (a.Governor == b.Head || a.Governor == b.Governor):
		return coordinated
	case a.Role == mention.Predicate && a.Governor == b.Governor:
		return predicated
	case b.IsSubject() && b.Domain.Has(a.Head):
		return commandedFromAbove + is(a.Clause == b.Clause)
	case a.IsSubject() && a.Domain.Has(b.Head):
		return commandsEarlier
	case a.Clause == b.Clause:
		return sameClause
	}
	return otherClause
}

// configuration is where the two stand, in the tree and in the text.
func configuration() []*Feature {
	return []*Feature{
		OfPair("relation", Grammar, relations, func(p *Pair) int {
			if p.Closest.Paragraph != p.Anaphor.Paragraph {
				return otherSentence
			}
			return p.Best(relation)
		}),
		OfPair("parallelism", Grammar, 8, func(p *Pair) int {
			a, b := p.Anaphor, p.Closest
			return is(a.Role == b.Role) + 2*is(a.GovernorLemma != 0 && a.GovernorLemma == b.GovernorLemma) +
				4*is(a.Preposition != 0 && a.Preposition == b.Preposition)
		}),
		// How often the entity came up in this sentence and the two before, and whether as a subject.
		OfPair("prominence", Discourse, 8, func(p *Pair) int {
			n, subject := 0, false
			for i := len(p.Mentions) - 1; i >= 0 && n < 3 && p.Anaphor.Sentence-p.Mentions[i].Sentence <= 2; i-- {
				n, subject = n+1, subject || p.Mentions[i].IsSubject()
			}
			return 2*n + is(subject)
		}),
		OfPair("sentences-apart", Proximity, 13, func(p *Pair) int {
			return Coarse(distance(p.Anaphor.Sentence, p.Closest.Sentence), 13)
		}),
		OfPair("mentions-apart", Proximity, 17, func(p *Pair) int { return Coarse(p.Anaphor.Index-p.Closest.Index, 17) }),
		OfPair("paragraphs-apart", Proximity, 7, func(p *Pair) int {
			return Coarse(p.Anaphor.Paragraph-p.Closest.Paragraph, 7)
		}),
		OfPair("fine-recurring-depth", Proximity, 8, func(p *Pair) int { return Coarse(p.RecurringDepth, 8) }),
	}
}
