package scorer

import (
	"sync"

	"limeric/internal/nn/kernel"
)

// projectedTogether is the most mentions for which the weights are fetched once.
const projectedTogether = 32

// projector maps the contexts of mentions to a Network's hidden layers.
type projector struct {
	// AnaphorContext is the context of the mention last scored, and contexts its layers.
	AnaphorContext []int8
	contexts       []int16

	// queryAndKey are that mention's, where the network has links.
	queryAndKey []int16

	// ready and readyLinks hold those of the first few that are coming, in the memory of rounded and linked.
	coming            [][]int8
	ready, readyLinks []int16
	rounded, linked   []int16
}

// projection is the memory that is needed only while contexts are mapped.
type projection struct {
	input  []int8
	output []float32
}

var projections = sync.Pool{New: func() any { return new(projection) }}

// apply returns the rounded map of p.input, in the memory of dst.
func (p *projection) apply(dst []int16, m *kernel.Matrix, bias []float32) []int16 {
	size := len(p.input) / m.In * len(m.Scale)
	p.output, dst = kernel.Resize(p.output, size), kernel.Resize(dst, size)
	m.Apply(p.output, bias, p.input)
	kernel.RoundAll(dst, p.output)
	return dst
}

// Expect gives the contexts of the mentions that will be scored next, in order.
func (p *projector) Expect(contexts [][]int8) { p.coming, p.ready = contexts, nil }

// readyNext makes sure that the next mention is among the ready ones.
func (p *projector) readyNext(n *Network) {
	if len(p.ready) == 0 {
		p.project(n, p.coming[:min(len(p.coming), projectedTogether)])
	}
}

func (p *projector) projectNext(n *Network) {
	p.readyNext(n)
	if n.links != nil {
		p.queryAndKey, p.readyLinks = p.readyLinks[:2*linkWidth], p.readyLinks[2*linkWidth:]
	}
	size := Contexts * n.Width
	p.contexts, p.ready = p.ready[:size], p.ready[size:]
	p.AnaphorContext, p.coming = p.coming[0], p.coming[1:]
}

func (p *projector) project(n *Network, contexts [][]int8) {
	room := projections.Get().(*projection)
	defer projections.Put(room)
	room.input = kernel.Resize(room.input, len(contexts)*n.Context)
	for i, context := range contexts {
		kernel.Halve(room.input[i*n.Context:], context)
	}
	p.rounded = room.apply(p.rounded, &n.halved, n.offset)
	if n.links != nil {
		p.linked = room.apply(p.linked, &n.links.Matrix, n.links.Bias)
	}
	p.ready, p.readyLinks = p.rounded, p.linked
}
