package cast

import (
	"cmp"
	"maps"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// narration is what a section shows of who tells it.
type narration struct {
	*section
	// words counts the tokens outside quotations, and selves those that are a form of "I".
	// spoken counts the rest.
	words, selves, spoken int
	// calls counts all that address someone by name.
	calls  int
	byName map[*name]naming
	named  map[*character]naming
}

// naming counts the uses of names. A narrator is spoken to, but not told of.
type naming struct {
	// told are the narrator's own uses, and answered are the calls that "said I" follows or precedes.
	told, called, answered int
}

func (n naming) plus(m naming) naming {
	return naming{n.told + m.told, n.called + m.called, n.answered + m.answered}
}

// ofNarrator holds for names that people keep calling the narrator by.
func (n naming) ofNarrator() bool {
	return n.answered >= leastUses && (10*n.told <= n.answered+n.called || 4*n.told <= n.answered)
}

func (b *book) narration(s *section) *narration {
	n := &narration{section: s, byName: map[*name]naming{}}
	first, end := b.paragraphs[s.first].first, b.paragraphs[s.end-1].end
	for _, t := range b.tokens[first:end] {
		if !t.quoted {
			if n.words++; t.pronoun == grammar.I {
				n.selves++
			}
		}
	}
	n.spoken = end - first - n.words
	i, _ := slices.BinarySearchFunc(b.uses, first, func(u use, first int) int { return u.first - first })
	for ; i < len(b.uses) && b.uses[i].first < end; i++ {
		u := &b.uses[i]
		p := &b.paragraphs[u.paragraph]
		if u.character == nil || u.quoted && !u.call || !u.quoted && p.end-p.first <= longestClosing && !u.tag {
			continue // The last is a heading or a signature.
		}
		counts := n.byName[u.name]
		switch {
		case !u.quoted || p.byNarrator:
			counts.told++
		case slices.ContainsFunc(b.replies(u), func(p paragraph) bool { return p.byNarrator }):
			counts.answered++
		default:
			counts.called++
		}
		if n.byName[u.name] = counts; u.call {
			n.calls++
		}
	}
	n.total()
	return n
}

func (n *narration) total() {
	n.named = map[*character]naming{}
	for name, counts := range n.byName {
		n.named[name.character] = n.named[name.character].plus(counts)
	}
}

// A first-person narration has one "I" in often words. An author's asides have fewer, but one in seldom.
const often, seldom = 160, 1500

// hasSelf reports whether the narration has one "I" in so many words, or is too short to tell.
func (n *narration) hasSelf(words int) bool { return n.words <= 200 || words*n.selves >= n.words }

// odds is about the log odds that a character is the narrator, against someone whom the text does not name.
func (n *narration) odds(c *character) float64 {
	const most = 12
	if c == nil {
		return 0
	}
	counts := n.named[c]
	odds := min(float64(3*counts.answered+2*counts.called-4*counts.told)/2, most/2)
	switch {
	case counts == naming{}:
		odds = -float64(min(n.calls, 8)) / 8
	case counts.told >= leastUses && 3*counts.told > counts.answered+counts.called:
		odds = min(odds, -float64(counts.told))
	}
	// Someone who tells their story aloud does not narrate it.
	if n.writer != nil && c == n.writer.character && 2*n.words > n.spoken {
		odds += 2 * most * max(0, 1-float64(counts.told)/float64(3+n.words/1500))
	}
	return max(min(odds, 2*most), -most)
}

// The log odds against a change of narrator, in general and where a heading suggests one.
const (
	change        = 7
	changeOfForm  = 2
	mostNarrators = 24
)

// narrate gives each section its narrator. A letter's heading or signature names one. Otherwise it is whoever
// explains most names with fewest changes, which the Viterbi algorithm finds.
func (g *grouping) narrate(sections []section) {
	var chain []*narration
	firstPerson := 0
	for i := range sections {
		s := &sections[i]
		n, letter := g.narration(s), s.isLetter()
		speaks := slices.ContainsFunc(g.paragraphs[s.first:s.end], func(p paragraph) bool { return p.byNarrator })
		// A chapter may be called "The Log" and go on as before.
		s.separate = s.separate && s.writer == nil && (letter || n.selves >= leastUses && n.hasSelf(often)) &&
			(s.Kind != doc.SectionChapter || !speaks)
		switch {
		case s.Kind == doc.SectionBoilerplate, s.Kind == doc.SectionPart && s.writer == nil, s.separate,
			s.writer != nil && letter:
		default:
			if chain = append(chain, n); n.hasSelf(often) {
				firstPerson += n.words
			} else {
				firstPerson -= n.words / 2
			}
		}
	}
	// In a book that is told in the first person, the narrator may keep out of a chapter.
	chain = slices.DeleteFunc(chain, func(n *narration) bool {
		return !n.hasSelf(often) && (firstPerson < 0 || !n.hasSelf(seldom))
	})
	g.joinNarrators(chain, likeliest(chain))
	for i, c := range likeliest(chain) {
		chain[i].narrator = c
	}
	for i, s := range sections {
		if s.writer != nil && s.isLetter() {
			sections[i].narrator = s.writer.character
		}
	}
}

// joinNarrators gives each narrator the other names that they answer to, which the narration never ties together.
func (g *grouping) joinNarrators(chain []*narration, narrators []*character) {
	done := map[*character]bool{nil: true}
	for _, c := range narrators {
		if done[c] || c.into != nil {
			continue
		}
		done[c] = true
		named := map[*character]naming{}
		for j, n := range chain {
			for other, counts := range n.named {
				if narrators[j].current() == c {
					named[other.current()] = named[other.current()].plus(counts)
				}
			}
		}
		for _, other := range g.characters {
			counts := named[other]
			// A narrator with only a first name has a surname too, and may have a longer first name.
			completes := counts.answered+counts.called > leastUses+2*counts.told && counts.answered > 0 &&
				(usual(c, g.lastName) == "" && usual(other, g.lastName) != "" ||
					familiar(usual(c, g.firstName), usual(other, g.firstName)))
			if other == c || clash(other.gender, c.gender) || !counts.ofNarrator() && !completes {
				continue
			}
			// Someone with a first name of their own only has the narrator's surname, if they are seldom named in full.
			own := func(n *name) bool {
				return n.given != "" && !c.has(func(m *name) bool {
					return g.firstName(m) == n.given || familiar(g.firstName(m), n.given)
				})
			}
			if other.count(own) < leastUses {
				relative := &character{}
				for _, n := range other.names {
					if own(n) {
						g.give(relative, n)
					}
				}
				other.names = slices.DeleteFunc(other.names, own)
				g.merge(c, other)
				g.characters = append(g.characters, relative)
			}
		}
	}
	for _, n := range chain {
		n.total()
	}
}

// candidates returns nil, which stands for a narrator with no name, and those whom a heading or the answers speak for.
func candidates(chain []*narration) []*character {
	support, answered := map[*character]float64{}, map[*character]int{}
	for _, n := range chain {
		for c, counts := range n.named {
			if odds := n.odds(c); odds > 0 && counts.told <= 1 {
				support[c], answered[c] = support[c]+odds, answered[c]+counts.answered
			}
		}
		if n.writer != nil && n.odds(n.writer.character) > 0 {
			c := n.writer.character
			support[c], answered[c] = support[c]+n.odds(c), answered[c]+2
		}
	}
	all := slices.DeleteFunc(slices.Collect(maps.Keys(support)), func(c *character) bool {
		return answered[c] < 2 && (answered[c] == 0 || support[c] < change) || support[c] < leastUses
	})
	slices.SortFunc(all, func(a, b *character) int {
		return cmp.Or(cmp.Compare(support[b], support[a]), a.names[0].uses[0]-b.names[0].uses[0])
	})
	return append([]*character{nil}, all[:min(len(all), mostNarrators)]...)
}

func likeliest(chain []*narration) []*character {
	states := candidates(chain)
	scores, from := make([]float64, len(states)), make([][]int, len(chain))
	for s := 1; s < len(states); s++ {
		scores[s] = -changeOfForm
	}
	series := ""
	for i := range chain {
		n, cost := chain[i], float64(change)
		if n.writer != nil || n.Series != series && n.Kind == doc.SectionChapter {
			cost = changeOfForm
		}
		if n.Kind == doc.SectionChapter {
			series = n.Series
		}
		leader := slices.Index(scores, slices.Max(scores))
		best := scores[leader]
		from[i] = make([]int, len(states))
		for s, c := range states {
			changed := best - cost
			if c == nil { // That a name is not used for a while is little reason.
				changed -= cost
			}
			if from[i][s] = s; changed > scores[s] && i > 0 {
				from[i][s], scores[s] = leader, changed
			}
			scores[s] += n.odds(c)
		}
	}
	path := make([]*character, len(chain))
	for i, s := len(chain)-1, slices.Index(scores, slices.Max(scores)); i >= 0; i-- {
		path[i], s = states[s], from[i][s]
	}
	return path
}
