package syntax

import (
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
)

// Locator is the mention.Locator whose places PlaceOf reads.
type Locator struct{}

type places [Depths]Place

// Locate implements mention.Locator.
func (Locator) Locate(s *doc.Sentence, mentions []*mention.Mention, depths mention.Depths) {
	all := make([]places, len(mentions))
	for depth, asked := range [Depths]bool{depths.Tags, depths.Trees, depths.FStructures} {
		if !asked || len(mentions) == 0 {
			continue
		}
		analysis := Analyse(s, Depth(depth))
		for i, m := range mentions {
			all[i][depth], m.Places = analysis.Locate(m.Words, m.Head), &all[i]
		}
	}
}

var nowhere Place

// PlaceOf is where m stands at one depth. It is unknown unless extraction was asked for that depth.
func PlaceOf(m *mention.Mention, depth Depth) *Place {
	if all, ok := m.Places.(*places); ok {
		return &all[depth]
	}
	return &nowhere
}
