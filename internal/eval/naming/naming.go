// Package naming judges the names that replace pronouns, against a key's entities or the answers marked in a case.
package naming

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// Key is a document whose entities are right.
type Key struct {
	*doc.Document
	// mentions are in reading order, and words has the content words of each entity.
	mentions []keyMention
	words    []map[string]bool
}

type keyMention struct {
	doc.Span
	entity int
}

// NewKey indexes the entities of d.
func NewKey(d *doc.Document) *Key {
	k := &Key{Document: d}
	for i, e := range d.Entities {
		k.words = append(k.words, map[string]bool{})
		for _, m := range e.Mentions {
			k.mentions = append(k.mentions, keyMention{m.Span, i})
			for _, w := range ContentWords(d.Slice(m.Span)) {
				k.words[i][w] = true
			}
		}
	}
	slices.SortFunc(k.mentions, func(a, b keyMention) int { return a.Compare(b.Span) })
	return k
}

// ContentWords returns the folded words of a phrase, less articles, demonstratives, pronouns, possessive
// markers, "of" and "and".
func ContentWords(phrase string) []string {
	words := strings.FieldsFunc(english.Fold(phrase), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return slices.DeleteFunc(words, func(w string) bool {
		return w == "s" || w == "of" || w == "and" || english.IsArticle(w) ||
			english.DeterminerOf(w) == grammar.Demonstrative || w != "us" && english.NominativeOf(w) != grammar.NoPronoun
	})
}

// EntityAt returns the entity of the shortest mention that starts with a reference and covers it, or -1. The
// "her" of "her desk" is not the desk, so a pronoun's mention may add only a quantifier: "them all".
func (k *Key) EntityAt(reference doc.Span) int {
	found, pronoun := -1, english.NominativeOf(k.Slice(reference)) != grammar.NoPronoun
	first := sort.Search(len(k.mentions), func(i int) bool { return k.mentions[i].Start >= reference.Start })
	for _, m := range k.mentions[first:] {
		if !m.Contains(reference) {
			break
		}
		rest := strings.TrimSpace(k.Text[reference.End:m.End])
		if !pronoun || rest == "" || rest == "all" || rest == "both" {
			found = m.entity
		}
	}
	return found
}

// Right reports whether all the content words of a name are in mentions of the reference's entity.
func (k *Key) Right(reference doc.Span, name string) bool {
	entity := k.EntityAt(reference)
	return entity >= 0 && !slices.ContainsFunc(ContentWords(name), func(w string) bool { return !k.words[entity][w] })
}

// Nameable counts the third-person pronouns, reflexives among them, whose entity has a name or a description.
func (k *Key) Nameable() (n int) {
	for _, m := range k.mentions {
		if len(k.words[m.entity]) > 0 && english.NominativeOf(k.Slice(m.Span)).Third() {
			n++
		}
	}
	return n
}
