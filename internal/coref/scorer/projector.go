package scorer

import (
	"limeric/internal/coref/mention"
	"limeric/internal/nn/kernel"
)

// projectedTogether is the most mentions for which the weights are fetched once.
const projectedTogether = 16

// projector maps the contexts of mentions to a Network's hidden layers.
type projector struct {
	// contexts is the layers of the mention last projected.
	contexts []int16

	// ready holds the layers of the first few that are coming.
	coming         []*mention.Mention
	ready, rounded []int16
	input          []int8
	projected      []float32
}

// Expect names the mentions that will be scored next, in order. It saves time, and changes no score.
func (p *projector) Expect(mentions []*mention.Mention) { p.coming, p.ready = mentions, nil }

func (p *projector) project(n *Network, m *mention.Mention) {
	if len(p.coming) == 0 || p.coming[0] != m {
		p.Expect([]*mention.Mention{m})
	}
	size := Contexts * n.Width
	if len(p.ready) == 0 {
		next := p.coming[:min(len(p.coming), projectedTogether)]
		p.input, p.projected, p.rounded = kernel.Resize(p.input, len(next)*n.Context), kernel.Resize(p.projected, len(next)*size), kernel.Resize(p.rounded, len(next)*size)
		for i, m := range next {
			kernel.Halve(p.input[i*n.Context:], m.Context)
		}
		n.halved.Apply(p.projected, n.offset, p.input)
		kernel.RoundAll(p.rounded, p.projected)
		p.ready = p.rounded
	}
	p.contexts, p.ready, p.coming = p.ready[:size], p.ready[size:], p.coming[1:]
}
