// Package profile counts what a text says of each entity: what it does, what is done to it,
// what it has and how it is described. It reads the dependency tree around each mention
// while the sentence is at hand, and keeps only the words that it finds.
package profile

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/doc"
)

// Collector gathers the profiles of one document. The zero value is ready to use.
type Collector struct {
	uses []use
	// words has each word once, with no count, and ids has its index.
	words []doc.ProfileWord
	ids   map[doc.ProfileWord]int
}

// use is a word that is said of a mention.
type use struct {
	mention doc.Span
	word    int
}

// Add notes what a parsed sentence says of the mention with that head. A coordination shares its head
// with its first conjunct, but not that word's modifiers.
func (c *Collector) Add(mention doc.Span, s *doc.Sentence, head int, coordination bool) {
	t := tree{s.Words, func(role doc.Role, word string) {
		c.uses = append(c.uses, use{mention, c.idOf(doc.ProfileWord{Role: role, Word: word})})
	}}
	if t.argument(head); !coordination {
		t.modifiers(head)
	}
}

func (c *Collector) idOf(w doc.ProfileWord) int {
	id, known := c.ids[w]
	if !known {
		if c.ids == nil {
			c.ids = map[doc.ProfileWord]int{}
		}
		id, c.ids[w], c.words = len(c.words), len(c.words), append(c.words, w)
	}
	return id
}

var roles = []doc.Role{doc.Agent, doc.Patient, doc.Possession, doc.Modifier}

// Fill gives each entity the profile of its mentions: role by role, the most frequent word
// first, and equals in alphabetical order.
func (c *Collector) Fill(entities []doc.Entity) {
	slices.SortFunc(c.uses, func(a, b use) int { return a.mention.Compare(b.mention) })
	for i, e := range entities {
		counts := map[int]int{}
		for _, m := range e.Mentions {
			at, _ := slices.BinarySearchFunc(c.uses, m.Span, func(u use, s doc.Span) int { return u.mention.Compare(s) })
			for ; at < len(c.uses) && c.uses[at].mention == m.Span; at++ {
				counts[c.uses[at].word]++
			}
		}
		profile := make([]doc.ProfileWord, 0, len(counts))
		for id, count := range counts {
			profile = append(profile, doc.ProfileWord{Role: c.words[id].Role, Word: c.words[id].Word, Count: count})
		}
		slices.SortFunc(profile, func(a, b doc.ProfileWord) int {
			return cmp.Or(slices.Index(roles, a.Role)-slices.Index(roles, b.Role), b.Count-a.Count,
				strings.Compare(a.Word, b.Word))
		})
		entities[i].Profile = profile
	}
}
