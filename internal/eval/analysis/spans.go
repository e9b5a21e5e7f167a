package analysis

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/headword"
)

// correctSpans gives a response's mention the extent of an unmatched one in the
// key: first where they differ only in "the", "'s" and punctuation, and then
// where they are the only two with their head.
func (a *analyzer) correctSpans() {
	inKey, inResponse := a.entityOf(a.Key), a.entityOf(a.Response)
	a.uncorrected = map[int]doc.Span{}

	type rivals struct{ key, response []int }
	correct := func(groupOf func(doc.Range) doc.Range, allowed func(*rivals) bool) {
		var groups []*rivals
		byWords := map[doc.Range]*rivals{}
		for m := range a.Mentions {
			words, ok := a.finder.Cover(a.span(m))
			if !ok || a.span(m).Len() == 0 || (inKey[m] == absent) == (inResponse[m] == absent) {
				continue
			}
			words = groupOf(words)
			g := byWords[words]
			if g == nil {
				g = new(rivals)
				byWords[words], groups = g, append(groups, g)
			}
			if inKey[m] != absent {
				g.key = append(g.key, m)
			} else {
				g.response = append(g.response, m)
			}
		}
		for _, g := range groups {
			for i := 0; i < min(len(g.key), len(g.response)) && allowed(g); i++ {
				right, wrong := g.key[i], g.response[i]
				entity := a.Response[inResponse[wrong]]
				entity[slices.Index(entity, wrong)] = right
				inResponse[right], inResponse[wrong] = inResponse[wrong], absent
				a.uncorrected[right] = a.span(wrong)
				a.errors = append(a.errors, Error{SpanError, []doc.Span{a.span(wrong)}, new(a.span(right))})
			}
		}
	}
	correct(a.core, func(*rivals) bool { return true })
	correct(a.head, func(g *rivals) bool { return len(g.key) == 1 && len(g.response) == 1 })
}

// core is a mention less the words at its ends that annotators disagree on.
func (a *analyzer) core(r doc.Range) doc.Range {
	form := func(n int) string { return a.finder.Word(n).Form }
	for r.Len() > 1 && (form(r.First) == "the" || headword.Trails(form(r.First))) {
		r.First++
	}
	for r.Len() > 1 && headword.Trails(form(r.End-1)) {
		r.End--
	}
	return r
}

func (a *analyzer) head(r doc.Range) doc.Range {
	n := a.finder.Berkeley(r)
	return doc.Range{First: n, End: n + 1}
}
