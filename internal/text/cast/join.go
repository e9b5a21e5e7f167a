package cast

import (
	"cmp"
	"maps"
	"slices"

	"limeric/internal/lang/grammar"
)

// pair is two characters who may be one.
type pair struct {
	a, b *character
	odds float64
}

// joinByEvidence joins characters whose names have no word in common, or only a first name: Elinor and
// Miss Dashwood, or a woman before and after her marriage.
func (g *grouping) joinByEvidence() {
	found := map[*character]map[*character]evidence{}
	var main []*character
	for _, c := range g.characters {
		if c.uses >= leastUses {
			main = append(main, c)
		}
	}
	slices.SortStableFunc(main, func(a, b *character) int { return b.uses - a.uses })
	main = main[:min(len(main), mostJoined)]
	for _, c := range main {
		found[c] = g.evidence(c.names...)
		g.profile(c, found[c])
	}
	var pairs []pair
	for i, a := range main {
		for _, b := range main[i+1:] {
			e := found[b][a]
			e.answered += found[a][b].answered
			if odds := sameOdds(a, b, e); odds > 0 {
				pairs = append(pairs, pair{a, b, odds})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(q.odds, p.odds) })
	for _, p := range pairs {
		if p.a.names == nil || p.b.names == nil {
			continue
		}
		// Either may have grown since.
		e := g.evidence(p.b.names...)[p.a]
		if e.answered += found[p.a][p.b].answered; sameOdds(p.a, p.b, e) > 0 {
			g.merge(p.a, p.b)
			g.profile(p.a, found[p.a])
		}
	}
}

// merge leaves from with no names.
func (g *grouping) merge(into, from *character) {
	for _, n := range from.names {
		g.give(into, n)
	}
	into.shared, from.names, from.uses, from.into = append(into.shared, from.shared...), nil, 0, into
}

// current follows the merges.
func (c *character) current() *character {
	for c != nil && c.into != nil {
		c = c.into
	}
	return c
}

// mostJoined bounds the characters that are compared with each other.
const mostJoined = 200

// usual returns the word that a part of the character's names most often is, or "".
func usual(c *character, part func(*name) string) (best string) {
	uses := map[string]int{}
	for _, n := range c.names {
		if word := part(n); word != "" {
			uses[word] += len(n.uses)
		}
	}
	for _, n := range c.names {
		if word := part(n); uses[word] > uses[best] {
			best = word
		}
	}
	return best
}

// profile is what a character is compared with others by.
type profile struct {
	first, last string
	usualStyle  grammar.Style
	// partners are the surnames of the men who are most often named in one clause with the character, in that order.
	partners []string
	// bySurname are the uses of names with the surname, in order.
	bySurname []int
}

func (g *grouping) profile(c *character, others map[*character]evidence) {
	c.profile = profile{first: usual(c, g.firstName), last: usual(c, g.lastName), usualStyle: c.style()}
	for _, n := range c.names {
		if g.lastName(n) == c.last {
			c.bySurname = append(c.bySurname, n.uses...)
		}
	}
	slices.Sort(c.bySurname)
	men := slices.DeleteFunc(slices.Collect(maps.Keys(others)), func(m *character) bool {
		return m.gender != grammar.Masculine || m.names == nil || others[m].apart < 2
	})
	slices.SortFunc(men, func(a, b *character) int {
		return cmp.Or(others[b].apart-others[a].apart, a.names[0].uses[0]-b.names[0].uses[0])
	})
	for _, m := range men[:min(len(men), 2*closest)] {
		c.partners = append(c.partners, usual(m, g.lastName))
	}
}

// closest is how many of a woman's partners may be her husband, where nothing else speaks for it.
const closest = 2

func (p *profile) closeTo(surname string) bool {
	return slices.Contains(p.partners[:min(len(p.partners), closest)], surname)
}

// marries holds where a woman is much with a man, and her surname gives way to his.
func marries(before, after *character) bool {
	most := 0.75
	if before.usualStyle == grammar.Missus { // A second marriage is rarer.
		most = 0.9
	}
	from, to := before.bySurname, after.bySurname
	return before.gender == grammar.Feminine && after.gender == grammar.Feminine && before.last != "" &&
		before.last != after.last &&
		(before.closeTo(after.last) ||
			before.first != "" && before.first == after.first && slices.Contains(after.partners, after.last)) &&
		from[int(most*float64(len(from)))] < to[len(to)/4] && from[0] < to[0]
}

// sameOdds is above 0 where two characters, of whom b is the less often named, are one.
func sameOdds(a, b *character, e evidence) float64 {
	if clash(a.gender, b.gender) || e.distinct() {
		return 0
	}
	sameFirst := a.first != "" && (a.first == b.first || familiar(a.first, b.first))
	otherFirst, otherLast := a.first != "" && b.first != "" && !sameFirst, a.last != "" && b.last != "" && a.last != b.last
	weds := func(before, after *character) bool {
		return after.last != "" && marries(before, after) && !otherFirst && (sameFirst ||
			len(before.bySurname) >= 5 && before.usualStyle != grammar.NoStyle &&
				(after.usualStyle == grammar.Missus || after.usualStyle == grammar.Lady))
	}
	wife := func(woman, mrs *character) bool {
		return woman.last == "" && woman.first != "" && woman.usualStyle == grammar.NoStyle && mrs.first == "" &&
			mrs.usualStyle == grammar.Missus && woman.closeTo(mrs.last)
	}
	var needed float64
	switch {
	case weds(a, b) || weds(b, a):
		return e.odds() + 3
	case otherLast, 10*e.apart > e.near+2*e.answered,
		a.usualStyle != grammar.NoStyle && b.usualStyle != grammar.NoStyle && a.usualStyle != b.usualStyle:
		return 0
	case wife(a, b) || wife(b, a):
		needed = 0.5
	case a.last != "" && a.last == b.last && !otherFirst:
		needed = 5
	case sameFirst || otherFirst && alike(a.first, b.first):
		needed = 1
	case otherFirst && (a.last == "" || b.last == "") && e.answered >= leastUses:
		needed = 8
	case otherFirst:
		return 0
	case a.gender == b.gender && a.gender != 0 && (a.first+b.last == "" || a.last+b.first == "") &&
		e.apart <= 1 && e.near >= 15 &&
		a.first+b.first != "" && a.last+b.last != "":
		needed = 2.5 // One has only a first name, and the other only a surname.
	case e.answered < 2 || e.answered < leastUses && a.first+a.last != "" && b.first+b.last != "":
		return 0
	default:
		needed = 3
	}
	if !e.supports(a.uses, b.uses) {
		return 0
	}
	return e.odds() - needed
}

// alike holds for two first names of which one may be a pet form: Nancy and Nance, Wilhelmina and Mina.
func alike(a, b string) bool {
	const least = 3
	return min(len(a), len(b)) >= least && a[:least] == b[:least] ||
		min(len(a), len(b)) > least && a[len(a)-least-1:] == b[len(b)-least-1:]
}
