package mention

import "limeric/internal/papers/deniskuhn/syntax"

// Depths says at which depths of syntax mentions are located. Each costs time.
type Depths struct {
	Tags        bool `json:"tags,omitempty"`
	Trees       bool `json:"trees,omitempty"`
	FStructures bool `json:"fstructures,omitempty"`
}

type places [syntax.Depths]syntax.Place

var nowhere syntax.Place

// Place is where m stands at one depth. It is unknown unless Config asked for that depth.
func (m *Mention) Place(depth syntax.Depth) *syntax.Place {
	if m.places == nil {
		return &nowhere
	}
	return &m.places[depth]
}

// locate gives the mentions of the sentence their places.
func (s *sentence) locate(mentions []*Mention, depths Depths) {
	for depth, asked := range [syntax.Depths]bool{depths.Tags, depths.Trees, depths.FStructures} {
		if !asked || len(mentions) == 0 {
			continue
		}
		analysis := syntax.Analyse(s.Sentence.Sentence, syntax.Depth(depth))
		for i := range mentions {
			m := mentions[i]
			if m.places == nil {
				m.places = new(places)
			}
			m.places[depth] = analysis.Locate(m.Words, m.Head)
		}
	}
}
