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

// relation takes two mentions of one sentence.
func relation(a, b *mention.Mention) int {
	switch {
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

func closestRelation(p *Pair) int {
	if p.Closest.Paragraph != p.Anaphor.Paragraph {
		return otherSentence
	}
	best := otherSentence
	for _, earlier := range p.Mentions {
		if earlier.Sentence == p.Anaphor.Sentence {
			best = max(best, relation(p.Anaphor, earlier))
		}
	}
	return best
}

func parallelism(p *Pair) int {
	a, b := p.Anaphor, p.Closest
	return is(a.Role == b.Role) + 2*is(a.GovernorLemma != 0)*is(a.GovernorLemma == b.GovernorLemma) +
		4*is(a.Preposition != 0)*is(a.Preposition == b.Preposition)
}

// prominence is how often the entity came up in this sentence and the two before, and whether as a subject.
func prominence(p *Pair) int {
	n, subject := 0, 0
	for i := len(p.Mentions) - 1; i >= 0 && n < 3 && p.Anaphor.Sentence-p.Mentions[i].Sentence <= 2; i-- {
		n, subject = n+1, subject|is(p.Mentions[i].IsSubject())
	}
	return 2*n + subject
}

// The numbers of values of the distances.
const sentenceSteps, mentionSteps, paragraphSteps, depthSteps = 13, 17, 7, 8

func sentencesApart(p *Pair) int {
	return Coarse(distance(p.Anaphor.Sentence, p.Closest.Sentence), sentenceSteps)
}
func mentionsApart(p *Pair) int { return Coarse(p.Anaphor.Index-p.Closest.Index, mentionSteps) }
func paragraphsApart(p *Pair) int {
	return Coarse(p.Anaphor.Paragraph-p.Closest.Paragraph, paragraphSteps)
}
func recurringDepth(p *Pair) int { return Coarse(p.RecurringDepth, depthSteps) }

// configuration is where the two stand, in the tree and in the text.
func configuration() []*Feature {
	return []*Feature{
		OfPair("relation", Grammar, relations, closestRelation),
		OfPair("parallelism", Grammar, 8, parallelism),
		OfPair("prominence", Discourse, 8, prominence),
		OfPair("sentences-apart", Proximity, sentenceSteps, sentencesApart),
		OfPair("mentions-apart", Proximity, mentionSteps, mentionsApart),
		OfPair("paragraphs-apart", Proximity, paragraphSteps, paragraphsApart),
		OfPair("fine-recurring-depth", Proximity, depthSteps, recurringDepth),
	}
}
