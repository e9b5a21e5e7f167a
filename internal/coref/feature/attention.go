package feature

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// The greatest steps up and down the tree that a path tells apart.
const maxUp, maxDown = 4, 4

// treePath is 0 where the closest mention is in another sentence, 1 where it is far off
// in the tree, and else the steps between them, and which comes first.
func treePath(p *Pair) int {
	if p.Closest.Sentence != p.Anaphor.Sentence {
		return 0
	}
	up, down, ok := mention.Steps(p.Anaphor, p.Closest)
	if !ok {
		return 1
	}
	return 2 + 2*(min(up, maxUp)*(maxDown+1)+min(down, maxDown)) + is(p.Closest.Start > p.Anaphor.Start)
}

func namedLater(p *Pair) (place int) {
	for _, later := range p.Anaphor.Later {
		if slices.Contains(p.NameWords, later.Word) && slices.Contains(p.NameWords, later.Last) {
			place = max(place, int(later.Place))
		}
	}
	return place
}

const salienceSteps, shareSteps = 16, 9

func salience(p *Pair) int { return Coarse(p.Salience(p.Anaphor.Sentence)/8, salienceSteps) }
func share(p *Pair) int    { return Coarse(64*p.Size/(p.Anaphor.BodyIndex+16), shareSteps) }

// attention is how much an entity is on a reader's mind.
func attention() []*Feature {
	later := OfPair("named-later", Discourse, int(mention.LaterPlaces), namedLater)
	later.Asks = func(c *mention.Config) { c.LookAhead = true }
	return append(WithClosest(
		OfAnaphor("host-role", Grammar, int(mention.Roles), func(m *mention.Mention) int { return int(m.Host) }),
		OfAnaphor("parenthetical", Grammar, 2, func(m *mention.Mention) int { return is(m.Parenthetical) }),
	),
		OfEntity("opening", Discourse, 4, func(e *forest.Entity) int {
			return 2*is(e.First().BodySentence == 0) + is(e.First().Host <= mention.PassiveSubject)
		}),
		OfEntity("described-role", Grammar, 1+int(mention.Roles), ofDescription(func(m *mention.Mention) int {
			return int(m.Role)
		})),
		OfPair("path", Grammar, 2+2*(maxUp+1)*(maxDown+1), treePath),
		later,
		OfPair("salience", Discourse, salienceSteps, salience),
		OfPair("share", Discourse, shareSteps, share),
	)
}
