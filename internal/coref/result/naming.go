package result

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// naming chooses an entity's best mention.
type naming struct {
	// names are the most used, in order of first use.
	names []name
	uses  int
	// fallback is the best of the other mentions, by rank.
	fallback string
	rank     int
}

type name struct {
	mention.PersonalName
	words, uses int
	// alias is the name with its title, and phrase the best mention that has it, by rank.
	alias, phrase string
	rank          int
	// definite is the alias after its article, as in "the Queen". articles counts such uses, less those with none.
	definite string
	articles int
}

const maxNames = 8

func (n *naming) see(m *mention.Mention, phrase func(doc.Span) string) {
	rank := nameRank(m)
	if m.Personal.Key == 0 || m.Kind != mention.Name {
		if rank > n.rank {
			n.fallback, n.rank = phrase(m.Core), rank
		}
		return
	}
	seen := name{PersonalName: m.Personal, words: len(m.NameWords), uses: 1}
	i := n.find(m.Personal.Key)
	if gap := m.Alias.Start - m.Core.Start; m.Determiner != grammar.Definite {
		seen.articles = -1
	} else if 0 < gap && (gap <= len("the\r\n") || m.Personal.Office) { // not "the poor Ana"
		if seen.articles = 1; i < 0 || n.names[i].definite == "" {
			seen.definite = phrase(doc.Span{Start: m.Core.Start, End: m.Alias.End})
		}
	}
	if i < 0 || rank > n.names[i].rank {
		seen.alias, seen.phrase, seen.rank = phrase(m.Alias), phrase(m.Core), rank
		if last, first, _ := strings.Cut(seen.alias, ","); m.Inverted {
			seen.alias = strings.TrimSpace(first) + " " + strings.TrimSpace(last)
			seen.phrase = seen.alias
		}
		if m.Acronym != 0 && seen.alias == strings.ToUpper(seen.alias) { // a heading's, unless it is always so
			seen.rank = min(rank, nameInPassing)
		}
	}
	n.add(seen)
}

func (n *naming) find(key uint64) int {
	return slices.IndexFunc(n.names, func(known name) bool { return known.Key == key })
}

func (n *naming) add(seen name) {
	n.uses += seen.uses
	i := n.find(seen.Key)
	if i < 0 {
		if len(n.names) == maxNames {
			i = n.find(slices.MinFunc(n.names[1:], func(a, b name) int { return a.uses - b.uses }).Key)
			n.names = slices.Delete(n.names, i, i+1)
		}
		n.names = append(n.names, seen)
		return
	}
	known := &n.names[i]
	if seen.rank > known.rank {
		known.PersonalName, known.words = seen.PersonalName, seen.words
		known.alias, known.phrase, known.rank = seen.alias, seen.phrase, seen.rank
	}
	known.uses, known.articles = known.uses+seen.uses, known.articles+seen.articles
	known.definite = cmp.Or(known.definite, seen.definite)
}

func (n *naming) absorb(other *naming) {
	for _, seen := range other.names {
		n.add(seen)
	}
	if other.rank > n.rank {
		n.fallback, n.rank = other.fallback, other.rank
	}
}

// best starts from the most used name, and takes a fuller form of it where that is no
// slip. For a thing only the first will do: Athens is not "Old Athens".
func (n *naming) best(person bool) string {
	if len(n.names) == 0 {
		return n.fallback
	}
	usual := slices.MaxFunc(n.names, func(a, b name) int { return a.uses - b.uses })
	best := usual
	for i, other := range n.names {
		fuller := other.words > best.words && other.words <= usual.words+longestName && other.extends(&usual)
		plainer := other.words == best.words && other.words > usual.words && other.extends(&usual) &&
			(best.Titled && !other.Titled || other.uses > 4*best.uses)
		sound := i == 0 && n.uses <= settled ||
			person && (other.uses > 2 && rare*other.uses >= usual.uses && other.words <= longestName ||
				settled*other.uses >= n.uses || i == 0 && n.introduces(&usual))
		if sound && (fuller || plainer) {
			best = other
		}
	}
	for _, other := range n.names {
		if person && other.uses >= best.uses && other.dropsMiddleOf(&best) {
			best = other
		}
	}
	if person && (best.Titled || best.words > 1 || best.Common) {
		if best.articles >= 0 {
			return cmp.Or(best.definite, best.alias)
		}
		return best.alias
	}
	return best.phrase
}

// introduces reports whether the first name is whole, and the usual one its bare surname, which nobody else in the
// entity has. Articles name their subject so, however often the surname then comes.
func (n *naming) introduces(usual *name) bool {
	first := &n.names[0]
	relative := func(other name) bool {
		return other.Last == first.Last && !other.Single() && other.First != first.First &&
			!other.Familiar(&first.PersonalName) && !other.within(first)
	}
	return usual.Single() && !usual.Titled && usual.Last == first.Last && !slices.ContainsFunc(n.names, relative)
}

// dropsMiddleOf reports whether n is a longer name with just one of its given names: "Ana Roth" for "Ana Marie Roth".
func (n *name) dropsMiddleOf(long *name) bool {
	return !n.Single() && n.words < long.words && n.Last == long.Last && (n.First == long.First || n.Gender != 0) &&
		n.within(long)
}

func (n *name) within(long *name) bool {
	words := strings.Fields(long.alias)
	return !slices.ContainsFunc(strings.Fields(n.alias), func(w string) bool { return !slices.Contains(words, w) })
}

// extends reports whether n may be a fuller form of another name. "Mr." goes before a surname.
func (n *name) extends(short *name) bool {
	if short.Style == grammar.Mister || short.Style == grammar.Missus {
		return n.Last == short.Last
	}
	return n.Has(short.First) || n.Has(short.Last) || n.Familiar(&short.PersonalName)
}

const (
	longestName = 3
	// A name that is this many times rarer than the usual one may well be someone else's.
	rare = 32
	// settled is the number of uses of names after which a single one may be a slip.
	settled = 8
)

// The ranks of mentions as names, after 0 for a pronoun.
const (
	modifier = 1 + iota
	bareNominal
	nominal
	nameInPassing
	phraseWithName
	wholeName
)

// nameRank prefers a name with nothing added, then one in a phrase, then one in passing, as
// in "my dear Ana"; then a description, best with its determiner. Of equals the first is taken.
func nameRank(m *mention.Mention) int {
	words := len(m.NameWords)
	if m.Title != 0 || m.Determiner == grammar.Definite {
		words++
	}
	switch {
	case m.Kind == mention.Pronoun:
		return 0
	case m.Kind == mention.Nominal && (m.Role == mention.Compound || m.Role == mention.Vocative):
		return modifier
	case m.Kind == mention.Nominal && m.Number == grammar.Singular &&
		(m.Determiner == grammar.Bare || m.Role == mention.Fragment):
		return bareNominal
	case m.Kind == mention.Nominal:
		return nominal
	case m.Role == mention.Compound || m.Determiner == grammar.Possessed:
		return nameInPassing
	case words < len(m.All) && m.Core != m.Alias:
		return phraseWithName
	}
	return wholeName
}
