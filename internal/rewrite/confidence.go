package rewrite

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// A run of pronouns drifts to someone else unseen, so one that comes stale sentences or
// more after its entity's last noun keeps only this share of its confidence.
const (
	stale      = 3
	staleShare = 0.8
)

// confidences says how sure it is that the entity's name fits each mention: as sure
// as the weakest link between the mention and the last one to use the name. "She"
// may be surely the last "she", who was only perhaps Ana.
func (r *rewriter) confidences(e *doc.Entity) []float64 {
	name, list := telling(e.Name), make([]float64, len(e.Mentions))
	weakest, first, noun := 1.0, -1, e.Mentions[0].Sentence
	for i, m := range e.Mentions {
		weakest = min(weakest, cmp.Or(m.Confidence, 1))
		list[i] = weakest
		if m.Kind != doc.KindPronoun {
			noun = m.Sentence
		} else if m.Sentence-noun >= stale && english.NominativeOf(r.Slice(m.Span)).Person() == 3 {
			list[i] *= staleShare
		}
		if m.Kind != doc.KindPronoun && r.uses(e, m, name) {
			if first < 0 {
				first = i
			}
			weakest = 1
		}
	}
	// Before the name, the links lead forward to it, unless they lead into the context.
	if e.Mentions[0].Confidence == 0 {
		weakest = 1
		for i := first - 1; i >= 0; i-- {
			weakest = min(weakest, cmp.Or(e.Mentions[i+1].Confidence, 1))
			list[i] = min(weakest, cmp.Or(e.Mentions[i].Confidence, 1))
		}
	}
	return list
}

// uses reports whether a mention has the name's words, or for a person some of them.
func (r *rewriter) uses(e *doc.Entity, m doc.Mention, name []string) bool {
	words := telling(r.Slice(cmp.Or(m.Core, m.Span)))
	if e.Type == "person" && m.Kind == doc.KindName {
		return !slices.ContainsFunc(words, func(w string) bool {
			return !slices.Contains(name, w) && !english.IsHonorific(w)
		})
	}
	return slices.Equal(words, name) || e.Hint != nil && m.Confidence == 1
}

// telling returns the folded words of a phrase, less its article and possessive marker.
func telling(phrase string) []string {
	words := strings.FieldsFunc(strings.TrimSuffix(english.Fold(phrase), "'s"), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) > 1 && slices.Contains([]grammar.Determiner{grammar.Indefinite, grammar.Definite, grammar.Demonstrative},
		english.DeterminerOf(words[0])) {
		return words[1:]
	}
	return words
}
