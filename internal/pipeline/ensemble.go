package pipeline

import (
	"fmt"
	"maps"
	"strings"

	"limeric/internal/coref/scorer"
	"limeric/internal/nn/modelfile"
)

// secondPrefix starts the name of every section of an ensemble's second network.
const (
	secondPrefix   = "second/"
	secondFeatures = secondPrefix + "features"
)

// SectionsFor returns what a model with an encoder takes from m, whose scorer is a network: the
// base and, for an ensemble, that network.
func (m *Model) SectionsFor(d *Design) modelfile.Sections {
	sections := maps.Clone(m.Sections)
	if !d.Ensemble {
		return sections
	}
	own := modelfile.Sections{}
	m.Weights.(*scorer.Network).Store(own)
	for name, data := range own {
		sections[secondPrefix+name] = data
	}
	sections.SetJSON(secondFeatures, m.Features)
	return sections
}

// openSecond undoes SectionsFor.
func (p Parts) openSecond(s modelfile.Sections, base *Base) (*scorer.Network, error) {
	r, own := &modelfile.Reader{Sections: s}, modelfile.Sections{}
	var names []string
	if r.JSON(secondFeatures, &names); r.Err != nil {
		return nil, r.Err
	}
	features, err := p.Features(names)
	if err != nil {
		return nil, err
	}
	for name, data := range s.Under(secondPrefix) {
		own[strings.TrimPrefix(name, secondPrefix)] = data
	}
	n, err := scorer.OpenNetwork(own, features, base.Annotator.ContextWidth())
	if err != nil {
		return nil, fmt.Errorf("the ensemble's second network: %w", err)
	}
	return n.Linking(base.Annotator.Links()), nil
}
