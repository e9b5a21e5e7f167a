package cast

import (
	"cmp"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// genders weighs the evidence for each.
type genders struct{ masculine, feminine int }

func (g *genders) add(gender grammar.Gender, weight int) {
	switch gender {
	case grammar.Masculine:
		g.masculine += weight
	case grammar.Feminine:
		g.feminine += weight
	}
}

func (g genders) total() int { return g.masculine + g.feminine }

// gender is the one that leads by more than chance would, or 0.
func (g genders) gender() grammar.Gender {
	switch lead := g.masculine - g.feminine; {
	case lead*lead < 3*g.total() || 5*max(lead, -lead) < g.total() || lead == 0:
		return 0
	case lead > 0:
		return grammar.Masculine
	}
	return grammar.Feminine
}

// pronounReach is how many words after a name a pronoun is still likely to mean it.
const pronounReach = 14

// weighPronouns notes the first pronoun after a name that may be a subject, unless someone else comes between.
// An object pronoun tells nothing, as it is more often another person.
func (b *book) weighPronouns(p *paragraph, u use, before *token) {
	if before.letter && !u.tag && !english.OpensSubject(before.folded) || u.call || b.at(p, u.end).folded == "'s" {
		return
	}
	for i := u.end; i < u.end+pronounReach; i++ {
		t, next := b.at(p, i), b.at(p, i+1)
		switch {
		case t == &edge || t.quoted != u.quoted || b.inName(t) || english.IsSpeakerNoun(t.folded):
			return
		case t.pronoun != grammar.He && t.pronoun != grammar.She:
			continue
		case english.IsReflexive(t.folded):
			u.pronouns.add(t.pronoun.Gender(), 3)
		case t.folded == "his" || t.folded == "her" && next.letter && !next.function:
			u.pronouns.add(t.pronoun.Gender(), 2)
		case t.folded == "he" || t.folded == "she":
			u.pronouns.add(t.pronoun.Gender(), 1)
		}
		return
	}
}

// shown is the gender that the title or the noun states, or 0.
func (n *name) shown() grammar.Gender {
	if n.isDescription() {
		return english.GenderOfTitle(n.last())
	}
	return english.GenderOfTitle(n.title)
}

// gender is the best guess for a name. A first name counts unless it is a surname in this book, and so does an
// office that in most novels is a man's. Pronouns overrule both.
func (b *book) gender(n *name, surname bool) grammar.Gender {
	if g := n.shown(); g != 0 {
		return g
	}
	weights := n.pronouns
	if first := b.lex.FirstName(n.words[0]); !surname && first.Evidence >= commonName {
		weights.add(first.Gender(), 5+weights.total()/2)
	}
	if english.IsOffice(cmp.Or(n.title, n.last())) {
		weights.add(grammar.Masculine, 3)
	}
	return weights.gender()
}

// shown is the gender that a character's titles and pronouns show, or 0. A first name only breaks a tie.
func (c *character) shown() grammar.Gender {
	var weights genders
	for _, n := range c.names {
		weights.add(n.shown(), 4*len(n.uses))
		weights.masculine, weights.feminine = weights.masculine+n.pronouns.masculine, weights.feminine+n.pronouns.feminine
	}
	if weights.total() > 1 {
		weights.add(c.gender, 2+weights.total()/4)
	}
	return weights.gender()
}
