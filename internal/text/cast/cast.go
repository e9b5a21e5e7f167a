// Package cast is the first pass over a whole book. It settles who is in it, by which names, and who narrates
// each section, before any mention is resolved.
//
// It needs no tags or trees. It counts capitalised words, their titles, the pronouns after them, and which
// names share a clause or answer each other. Time and memory are linear, and nothing depends on map order.
package cast

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/text/chapter"
)

// leastUses is how often someone is named to be in the cast. Those who are named less are left to the resolver.
const leastUses = 3

// Find returns the cast of a text with those sentences, and with the chapters that it may have been given. It is nil
// for a short text with no headings. Without characters, only chapters are looked for.
func Find(d *doc.Document, sentences iter.Seq[*doc.Sentence], lex *lexicon.Lexicon, characters bool) *doc.Cast {
	headings := chapter.Find(d.Text, d.Chapters)
	if headings == nil && (len(d.Text) < chapter.Long || !characters) {
		return nil
	}
	b := read(d.Text, sentences, lex)
	sections := b.divide(headings)
	var found []*character
	// In a transcript or in mail, the labels and headers tell better who is who.
	if characters && 2*b.spoken < b.sentences {
		b.findNames()
		g := b.group(b.people())
		sections = b.withDocuments(sections)
		g.narrate(sections)
		found = slices.DeleteFunc(g.characters, func(c *character) bool { return len(c.names) == 0 })
		label(found)
	}
	return b.export(found, sections)
}

func (b *book) export(characters []*character, sections []section) *doc.Cast {
	out, narrates := &doc.Cast{}, map[*character]bool{}
	for _, s := range sections {
		narrates[s.narrator] = true
	}
	for _, c := range characters {
		if (c.uses < leastUses || !c.has((*name).acts)) && !narrates[c] {
			continue
		}
		gender := map[grammar.Gender]string{grammar.Masculine: "masculine", grammar.Feminine: "feminine"}[c.shown()]
		out.Characters = append(out.Characters, doc.Character{Name: c.label, Aliases: c.aliases(), Gender: gender})
	}
	const openingWords = 6
	unnamed := 1
	for _, s := range sections {
		narrator := ""
		if s.narrator != nil {
			narrator = s.narrator.label
		} else if s.separate {
			unnamed++
			narrator = doc.UnnamedNarrator + " " + strconv.Itoa(unnamed)
		}
		p := &b.paragraphs[s.first]
		out.Sections = append(out.Sections, doc.CastSection{
			Kind: s.Kind, Title: s.Title, Line: p.line, Opening: b.words(p.first, min(p.end, p.first+openingWords)),
			Narrator: narrator,
		})
	}
	if len(out.Sections) == 1 && out.Characters == nil || len(out.Sections) == 0 {
		return nil
	}
	return out
}

// acts holds where the text treats a name as a person's. That "Arizona" may be a first name is not enough.
func (n *name) acts() bool {
	return n.title != "" || n.tags > 0 || n.calls >= leastUses || n.pronouns.total() > 0
}

// aliases are the character's spellings, the most used first. An article is kept only where it is usual.
func (c *character) aliases() (aliases []string) {
	var all []spelling
	for _, n := range slices.Concat(c.names, c.shared) {
		for _, s := range n.spellings {
			if definite := strings.HasPrefix(s.text, "the "); definite == n.isDefinite() || n.title != "" ||
				!definite && s.uses >= leastUses {
				all = append(all, s)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b spelling) int { return b.uses - a.uses })
	for _, s := range all {
		if !slices.Contains(aliases, s.text) {
			aliases = append(aliases, s.text)
		}
	}
	return aliases
}

// label sorts the characters, the most often named first, and gives each a name that no other has.
func label(characters []*character) {
	slices.SortStableFunc(characters, func(a, b *character) int { return b.uses - a.uses })
	taken := map[string]int{}
	for _, c := range characters {
		n := c.best()
		c.label = slices.MaxFunc(n.spellings, func(a, b spelling) int { return a.uses - b.uses }).text
		if taken[c.label]++; taken[c.label] > 1 {
			c.label += " (" + strconv.Itoa(taken[c.label]) + ")"
		}
	}
}

// best starts from the most used name, and takes a fuller form of it unless that is rare.
func (c *character) best() *name {
	byUse := func(a, b *name) int { return cmp.Compare(len(a.uses), len(b.uses)) }
	usual := slices.MaxFunc(c.names, byUse)
	fuller := slices.DeleteFunc(slices.Clone(c.names), func(n *name) bool {
		longer := n.given != "" && usual.given == "" || n.title != "" && usual.title == "" && usual.given == "" &&
			n.style != grammar.Miss && n.title != "master" && 4*len(n.uses) > len(usual.uses)
		rare := len(n.uses) < 2 && len(usual.uses) > 8 || 100*len(n.uses) < len(usual.uses)
		return !longer || rare || !slices.Contains(n.words, usual.single)
	})
	if len(fuller) == 0 {
		return usual
	}
	return slices.MaxFunc(fuller, func(a, b *name) int {
		return cmp.Or(min(len(a.words), 2)-min(len(b.words), 2), byUse(a, b))
	})
}
