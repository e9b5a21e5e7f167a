package cast

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// character is the names of one person.
type character struct {
	names []*name
	// shared are the names that are mostly another's, and this one's too.
	shared []*name
	// gender is a guess, which only keeps names apart.
	gender grammar.Gender
	uses   int
	// label is its name in the cast.
	label string
	// into is the character that this one has proved to be, or nil.
	into *character
	profile
}

func (c *character) has(holds func(*name) bool) bool { return slices.ContainsFunc(c.names, holds) }

func (c *character) count(holds func(*name) bool) (uses int) {
	for _, n := range c.names {
		if holds(n) {
			uses += len(n.uses)
		}
	}
	return uses
}

// style is the title that the character most often has.
func (c *character) style() grammar.Style {
	var uses [grammar.Saint + 1]int
	for _, n := range c.names {
		if n.style != grammar.NoStyle {
			uses[n.style] += len(n.uses)
		}
	}
	uses[grammar.NoStyle] = max(min(c.uses/20, 1), c.uses/60) // So few are slips, or jokes.
	return grammar.Style(slices.Index(uses[:], slices.Max(uses[:])))
}

// grouping makes characters of names. The fullest names come first, so that each shorter one can choose
// among all who might bear it.
type grouping struct {
	*book
	characters []*character
	// bearers has the characters with each word in a name.
	bearers map[string][]*character
	// givens and surnames count each word's uses as one, in full names.
	givens, surnames map[string]int
}

// The bearers of a word and the names of a character bound the work for a name. The most used come first.
const mostBearers, mostNames = 32, 64

func (b *book) group(people []*name) *grouping {
	g := &grouping{book: b, bearers: map[string][]*character{}, givens: map[string]int{}, surnames: map[string]int{}}
	for _, n := range people {
		if n.given != "" && !n.isDescription() {
			g.givens[n.given] += len(n.uses)
			g.surnames[n.surname] += len(n.uses)
		}
	}
	for _, n := range people {
		if n.given == "" && n.title != "" && !english.TakesFirstName(n.title) && !g.isGiven(n) {
			g.surnames[n.single] += len(n.uses)
		}
	}
	for _, turn := range [...]func(*name) bool{
		func(n *name) bool { return n.given != "" },
		func(n *name) bool { return g.isGiven(n) && n.title == "" },
		g.isGiven,
		func(n *name) bool { return n.title != "" },
		func(*name) bool { return true },
	} {
		for _, n := range people {
			if n.character == nil && turn(n) {
				g.place(n)
			}
		}
	}
	g.joinByEvidence()
	return g
}

// isGiven holds for a first name alone, with or without a title.
func (g *grouping) isGiven(n *name) bool {
	word := n.single
	asGiven, asSurname := g.givens[word], g.surnames[word]
	switch first := g.lex.FirstName(word); {
	case len(n.words) > 1 || n.isDefinite() || n.generic():
		return false
	case n.style == grammar.Missus:
		return first.Gender() == grammar.Feminine && asGiven > asSurname
	case n.style == grammar.Mister:
		return asGiven > asSurname && (2*asGiven >= len(n.uses) || asGiven >= 2*leastUses && asSurname == 0)
	case n.title != "" && !english.TakesFirstName(n.title):
		return false
	case n.title == "sir":
		return true
	case asGiven+asSurname > 0:
		return asGiven > asSurname || asGiven > 0 && n.title == "" && asSurname < leastUses
	default:
		return first.Evidence >= commonName || n.title == "aunt" || n.title == "uncle"
	}
}

// firstName is the name's, or empty.
func (g *grouping) firstName(n *name) string {
	switch {
	case n.isDescription():
		return ""
	case g.isGiven(n):
		return n.single
	}
	return n.given
}

// lastName is the name's, or empty.
func (g *grouping) lastName(n *name) string {
	if n.isDescription() || g.isGiven(n) {
		return ""
	}
	return cmp.Or(n.surname, n.single)
}

// familiars has the names that are short for each, and that each is short for.
var familiars = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, family := range english.ShortForms() {
		for _, short := range family[1:] {
			all[family[0]], all[short] = append(all[family[0]], short), append(all[short], family[0])
		}
	}
	return all
})

func familiar(a, b string) bool { return slices.Contains(familiars()[a], b) }

func clash(a, b grammar.Gender) bool { return a != 0 && b != 0 && a != b }

// fit is how well a name's form suits a character.
type fit int

const (
	unfit fit = iota
	// possible needs the text to show it: "Maggie" for Margaret, "Mrs. Hale" for Ruth Hale.
	possible
	// likely holds unless the text tells the two apart.
	likely
	certain
)

func (g *grouping) fit(n *name, gender grammar.Gender, c *character) fit {
	first, last := g.firstName(n), g.lastName(n)
	switch {
	case n.given != "":
		return g.fitFull(n, gender, c)
	case first != "":
		return g.fitGiven(n, gender, c)
	case last != "":
		return g.fitSurname(n, gender, c)
	case clash(gender, c.gender):
	case c.has(func(m *name) bool { return m.title == english.PlainTitle(n.last()) }): // "the Colonel"
		if c.uses >= leastUses && !slices.ContainsFunc(g.bearers[english.PlainTitle(n.last())], func(other *character) bool {
			return other != c && 2*other.uses > c.uses
		}) {
			return likely
		}
		return possible
	case !n.generic() && c.has(func(m *name) bool { return m.last() == n.last() }): // "the Rabbit"
		return likely
	}
	return unfit
}

func (g *grouping) fitFull(n *name, gender grammar.Gender, c *character) fit {
	style := c.style()
	switch {
	case clash(gender, c.gender) && n.shown() != 0 && c.has(func(m *name) bool { return m.shown() != 0 }):
	case c.has(func(m *name) bool { return m.given == n.given && m.surname == n.surname }):
		if style != grammar.NoStyle && n.style != grammar.NoStyle && style != n.style {
			return likely
		}
		return certain
	case clash(gender, c.gender):
	case c.has(func(m *name) bool {
		return m.surname == n.surname &&
			(familiar(m.given, n.given) || slices.Contains(m.words, n.given) || slices.Contains(n.words, m.given))
	}):
		return likely
	case c.has(func(m *name) bool { // "Edward Fairfax" and "Edward Fairfax Hale"
		return m.given == n.given && (slices.Contains(m.words, n.surname) || slices.Contains(n.words, m.surname))
	}):
		return likely
	}
	return unfit
}

func (g *grouping) fitGiven(n *name, gender grammar.Gender, c *character) fit {
	same := c.has(func(m *name) bool { return g.firstName(m) == n.single })
	style := c.style()
	switch {
	case clash(gender, c.gender) && (!same || n.shown() != 0 || c.has(func(m *name) bool { return m.shown() != 0 })):
		return unfit
	case !same && !c.has(func(m *name) bool { return familiar(g.firstName(m), n.single) }):
		return unfit
	case same && n.style.Inseparable() && c.has(func(m *name) bool { return m.title == n.title && m.given == n.single }):
		return certain
	case n.style.Inseparable() && style != n.style:
		// "Sir John" is John Hale, unless that one goes by "John".
		if style != grammar.NoStyle || !same || c.count(g.isGiven) > len(n.uses) {
			return unfit
		}
		return likely
	case !same, style.Inseparable() && n.style != style:
		return possible
	}
	return likely
}

func (g *grouping) fitSurname(n *name, gender grammar.Gender, c *character) fit {
	style := c.style()
	otherHusband := func(m *name) bool { return m.husband != "" && n.husband != "" && m.husband != n.husband }
	otherInitial := func(m *name) bool {
		return len(n.words) > 1 && n.husband == "" && m.given != "" && m.given[0] != n.words[0][0]
	}
	switch {
	case !c.has(func(m *name) bool { return g.lastName(m) == n.single }), c.has(otherHusband), c.has(otherInitial),
		clash(gender, c.gender) && (n.title != "" || n.pronouns.total() >= leastUses),
		n.style != grammar.NoStyle && style != grammar.NoStyle && n.style != style, g.junior(n, c),
		n.title != "" && n.narrated >= 5*leastUses && !n.byRank() && c.titledOtherwise(n): // A narration keeps to one title.
		return unfit
	case n.title == "" && len(n.words) == 1 && c.gender == grammar.Feminine && gender != grammar.Feminine:
		return possible // A bare surname is a man's.
	case n.husband != "" || c.has(func(m *name) bool { return m.husband != "" }),
		(n.style == grammar.Missus || n.style == grammar.Lady) && style != n.style && !c.has((*name).byRank) &&
			!g.soleBearer(n, c),
		g.younger(n, c), n.title != "" && len(n.uses) >= 2*leastUses && !n.byRank() && c.titledOtherwise(n):
		return possible
	}
	return likely
}

// byRank holds for a woman's title that goes with "Madame" or "Lady", as "Countess" does.
func (n *name) byRank() bool {
	return n.style == grammar.NoStyle && n.shown() == grammar.Feminine && n.title != ""
}

// soleBearer holds where nobody else has the surname, so that there is no family for "Mrs. Hale" to be the mother of.
func (g *grouping) soleBearer(n *name, c *character) bool {
	return len(g.bearers[n.single]) == 1 && g.names[keyOf("mr", n.words)] == nil && c.gender == grammar.Feminine
}

// titledOtherwise holds for Mr. Hale, against "Captain Hale".
func (c *character) titledOtherwise(n *name) bool {
	return !c.has(func(m *name) bool { return m.title == n.title }) &&
		c.count(func(m *name) bool {
			return (m.style != grammar.NoStyle || english.IsOffice(m.title)) && m.last() == n.last()
		}) >= leastUses
}

// younger follows the custom that "Mr. Hale" and "Miss Hale" are the eldest, and that a first name after the title
// marks a younger one.
func (g *grouping) younger(n *name, c *character) bool {
	marked := c.count(func(m *name) bool { return m.style == n.style && g.firstName(m) != "" })
	brother := func(other *character) bool {
		return other != c && other.gender == grammar.Masculine && other.uses >= leastUses
	}
	return marked >= leastUses &&
		(n.style == grammar.Miss || n.style == grammar.Mister && slices.ContainsFunc(g.bearers[n.single], brother))
}

// junior holds for a "Mr. John Hale" who keeps his first name time after time, in a book that had a "Mr. Hale"
// before him, and has far more of that one.
func (g *grouping) junior(n *name, c *character) bool {
	const many = 10
	marked := c.count(func(m *name) bool { return m.style == n.style && m.given != "" })
	return n.style != grammar.NoStyle && marked >= many && len(n.uses) > 4*marked &&
		2*marked > c.count(func(m *name) bool { return m.given != "" }) &&
		!c.has(func(m *name) bool { return m.uses[0] < n.uses[leastUses] })
}

// claim is a character's to a name.
type claim struct {
	*character
	fit fit
	evidence
	score float64
}

func (g *grouping) claims(n *name, gender grammar.Gender) (claims []claim) {
	words := append([]string{english.PlainTitle(n.last()), n.words[0]}, familiars()[g.firstName(n)]...)
	var found map[*character]evidence
	for _, word := range append(words, n.last()) {
		for _, c := range g.bearers[word] {
			if len(c.names) >= mostNames {
				continue
			}
			f := g.fit(n, gender, c)
			if f == unfit || slices.ContainsFunc(claims, func(other claim) bool { return other.character == c }) {
				continue
			}
			if found == nil {
				found = g.evidence(n)
			}
			claims = append(claims, claim{character: c, fit: f, evidence: found[c]})
		}
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool {
		return c.fit != certain && c.distinct() || c.fit == possible && !c.supports(len(n.uses), c.uses)
	})
	for i := range claims {
		claims[i].score = g.score(n, &claims[i])
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.score, a.score) })
	return claims
}

// score is about the log odds of a claim. With no evidence, the better known character has the better one.
func (g *grouping) score(n *name, c *claim) float64 {
	known := c.uses + g.surnames[usual(c.character, g.lastName)]/4
	score := float64(bits.Len(uint(known*known)))/3 + c.odds() + 0.8*float64(c.apart)
	if n.title != "" && n.style == grammar.NoStyle && c.has(func(m *name) bool { return m.title == n.title }) {
		score += 4
	}
	switch c.fit {
	case possible:
		return min(score, score/2)
	case certain:
		return score + 10
	}
	return score
}

func (g *grouping) place(n *name) {
	gender := g.gender(n, g.firstName(n) == "")
	claims := g.claims(n, gender)
	if len(claims) == 0 {
		c := &character{}
		g.characters = append(g.characters, c)
		g.give(c, n)
		return
	}
	g.give(claims[0].character, n)
	for _, rival := range claims[1:] {
		if g.isGiven(n) && rival.fit == likely && rival.near >= leastUses && 3*rival.near >= claims[0].near &&
			rival.uses >= leastUses && 4*rival.uses >= claims[0].uses-len(n.uses) {
			rival.shared = append(rival.shared, n)
		}
	}
}

func (g *grouping) give(c *character, n *name) {
	n.character, c.names, c.uses = c, append(c.names, n), c.uses+len(n.uses)
	var weights genders
	for _, m := range c.names {
		weights.add(g.gender(m, g.firstName(m) == ""), len(m.uses))
		weights.add(m.shown(), 3*len(m.uses))
	}
	switch {
	case weights.masculine > weights.feminine:
		c.gender = grammar.Masculine
	case weights.feminine > weights.masculine:
		c.gender = grammar.Feminine
	}
	for _, word := range append([]string{n.title}, n.words...) {
		if bearers := g.bearers[word]; word != "" && len(bearers) < mostBearers && !slices.Contains(bearers, c) {
			g.bearers[word] = append(bearers, c)
		}
	}
}
