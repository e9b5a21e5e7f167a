package service

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
)

// ForgetCoreference removes the input's coreference from d, and from what its
// reader kept for a writer. It returns the mentions' extents, each as an entity of
// its own, in reading order and once each.
func ForgetCoreference(d *doc.Document) []doc.Entity {
	if o, ok := d.Origin.(interface{ DropCoreference() }); ok {
		o.DropCoreference()
	}
	var extents []doc.Mention
	for _, e := range d.Entities {
		for _, m := range e.Mentions {
			if m.Len() > 0 {
				extents = append(extents, doc.Mention{Span: m.Span, Parts: m.Parts, Empty: m.Empty})
			}
		}
	}
	d.Entities = nil
	compare := func(a, b doc.Mention) int {
		return cmp.Or(a.Compare(b.Span), slices.CompareFunc(a.Parts, b.Parts, doc.Span.Compare))
	}
	slices.SortStableFunc(extents, compare)
	var mentions []doc.Entity
	for _, m := range slices.CompactFunc(extents, func(a, b doc.Mention) bool { return compare(a, b) == 0 }) {
		mentions = append(mentions, doc.Entity{Mentions: []doc.Mention{m}})
	}
	return mentions
}

// givenExtents holds given mentions by the span that stands for them, since a resolver takes only spans.
type givenExtents map[doc.Span][]doc.Mention

// standIns returns the spans to resolve for the mentions that ForgetCoreference returned. A discontinuous
// one goes by its first part, unless that is a mention too, and then by its whole stretch.
func standIns(given []doc.Entity) ([]doc.Entity, givenExtents) {
	taken := map[doc.Span]bool{}
	for _, e := range given {
		taken[e.Mentions[0].Span] = true
	}
	var spans []doc.Entity
	extents := givenExtents{}
	for _, e := range given {
		m := e.Mentions[0]
		span := m.Span
		if m.Parts != nil && !taken[m.Parts[0]] {
			span, taken[m.Parts[0]] = m.Parts[0], true
		}
		spans = append(spans, doc.Entity{Mentions: []doc.Mention{{Span: span}}})
		extents[span] = append(extents[span], m)
	}
	return spans, extents
}

// restore gives resolved mentions their own extents again.
func (x givenExtents) restore(entities []doc.Entity) {
	for i, e := range entities {
		restored := make([]doc.Mention, 0, len(e.Mentions))
		for _, m := range e.Mentions {
			if x[m.Span] == nil { // one that a hint requires
				restored = append(restored, m)
			}
			for _, extent := range x[m.Span] {
				m := m
				m.Span, m.Parts, m.Empty = extent.Span, extent.Parts, extent.Empty
				if m.Parts != nil && !slices.ContainsFunc(m.Parts, m.Head.Overlaps) {
					m.Head = doc.Span{}
				}
				restored = append(restored, m)
			}
		}
		slices.SortStableFunc(restored, func(a, b doc.Mention) int { return a.Compare(b.Span) })
		entities[i].Mentions = restored
	}
}
