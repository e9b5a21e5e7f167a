package scorer

import "limeric/internal/nn/kernel"

// projectedTogether is the most mentions for which the weights are fetched once.
const projectedTogether = 16

// projector maps the contexts of mentions to a Network's hidden layers.
type projector struct {
	// AnaphorContext is the context of the mention last scored, and contexts its layers.
	AnaphorContext []int8
	contexts       []int16

	// ready holds the layers of the first few that are coming.
	coming         [][]int8
	ready, rounded []int16
	input          []int8
	projected      []float32
	// These are as contexts, ready and rounded are, where the network has links.
	queryAndKey, readyLinks, linked []int16
}

// Expect gives the contexts of the mentions that will be scored next, in order.
func (p *projector) Expect(contexts [][]int8) { p.coming, p.ready = contexts, nil }

func (p *projector) projectNext(n *Network) {
	size := Contexts * n.Width
	if len(p.ready) == 0 {
		next := p.coming[:min(len(p.coming), projectedTogether)]
		p.input = kernel.Resize(p.input, len(next)*n.Context)
		p.projected, p.rounded = kernel.Resize(p.projected, len(next)*size), kernel.Resize(p.rounded, len(next)*size)
		for i, context := range next {
			kernel.Halve(p.input[i*n.Context:], context)
		}
		n.halved.Apply(p.projected, n.offset, p.input)
		kernel.RoundAll(p.rounded, p.projected)
		if p.ready = p.rounded; n.links != nil {
			p.link(n.links, len(next))
		}
	}
	if n.links != nil {
		p.queryAndKey, p.readyLinks = p.readyLinks[:2*linkWidth], p.readyLinks[2*linkWidth:]
	}
	p.contexts, p.ready = p.ready[:size], p.ready[size:]
	p.AnaphorContext, p.coming = p.coming[0], p.coming[1:]
}
