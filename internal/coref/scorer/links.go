package scorer

import (
	"limeric/internal/coref/forest"
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
)

const (
	linkWidth = annotate.LinkWidth
	// linkSteps is the integer that stands for 1 in a query or a key.
	linkSteps = 128
)

// Linking lets the features of similarity read the annotator's map to queries and keys, which may be
// nil. It returns n.
func (n *Network) Linking(links *annotate.Linear) *Network {
	if links == nil {
		return n
	}
	matrix, offset := links.Halved()
	n.links = &annotate.Linear{Matrix: matrix, Bias: offset}
	for i, bias := range links.Bias {
		offset[i] += bias
	}
	return n
}

// link sets the queries and keys of the contexts in p.input.
func (p *projector) link(links *annotate.Linear, count int) {
	p.projected, p.linked = kernel.Resize(p.projected, count*2*linkWidth), kernel.Resize(p.linked, count*2*linkWidth)
	links.Apply(p.projected, links.Bias, p.input)
	for i := range p.projected {
		p.projected[i] *= linkSteps
	}
	kernel.RoundAll(p.linked, p.projected)
	p.readyLinks = p.linked
}

// keys are those of an entity's last mention, and then of its last description.
func (s *NetworkScorer) keys(e *forest.Entity) []int16 { return e.Encoding[2*s.Width:] }

// compare notes on a candidate how similar the anaphor is to it.
func (s *NetworkScorer) compare(c *forest.Candidate) {
	const unit = annotate.LinkScale / (linkSteps * linkSteps)
	query, keys := s.queryAndKey[:linkWidth], s.keys(c.Entity)
	for i := range c.Similarity {
		c.Similarity[i] = float32(kernel.Dot(query, keys[i*linkWidth:][:linkWidth])) * unit
	}
}

// keepKey gives an entity the key of the mention that it has just gained.
func (s *NetworkScorer) keepKey(e *forest.Entity) {
	if copy(s.keys(e), s.queryAndKey[linkWidth:]); e.Described == e.Last() {
		copy(s.keys(e)[linkWidth:], s.queryAndKey[linkWidth:])
	}
}
