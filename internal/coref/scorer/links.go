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
	for i, bias := range links.Bias { // linkSteps is a power of two, so it changes no rounding.
		matrix.Scale[i], offset[i] = matrix.Scale[i]*linkSteps, (offset[i]+bias)*linkSteps
	}
	return n
}

// keys are those of an entity's last mention, and then of its last description.
func (s *NetworkScorer) keys(e *forest.Entity) []int16 { return e.Encoding[s.offset+2*s.Width:] }

// similarities are those of a query to an entity's last mention, and to its last description.
func (s *NetworkScorer) similarities(query []int16, e *forest.Entity) (last, described float32) {
	const unit = annotate.LinkScale / (linkSteps * linkSteps)
	a, b := kernel.DotPair((*[linkWidth]int16)(query), (*[2 * linkWidth]int16)(s.keys(e)))
	return float32(a) * unit, float32(b) * unit
}

// keepKey gives an entity the key of the mention that it has just gained.
func (s *NetworkScorer) keepKey(e *forest.Entity) {
	if copy(s.keys(e), s.queryAndKey[linkWidth:]); e.Described == e.Last() {
		copy(s.keys(e)[linkWidth:], s.queryAndKey[linkWidth:])
	}
}
