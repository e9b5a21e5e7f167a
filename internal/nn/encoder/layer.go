package encoder

import (
	"fmt"
	"math"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/window"
)

type layer struct {
	attention             attention
	mix, expand, contract *Linear
	mixNorm, contractNorm norm
}

func layerName(i int) string { return fmt.Sprintf("layers.%d.", i) }

func openLayer(r *modelfile.Reader, name string, s sizes) layer {
	return layer{
		attention:    openAttention(r, name+"attend", s),
		mix:          OpenLinear(r, name+"mix", s.Width, s.Width),
		expand:       OpenLinear(r, name+"expand", s.Width, s.Inner),
		contract:     OpenLinear(r, name+"contract", s.Inner, s.Width),
		mixNorm:      openNorm(r, name+"mix_norm", s.Width),
		contractNorm: openNorm(r, name+"contract_norm", s.Width),
	}
}

// space is the memory that a layer works in.
type space struct {
	rows               kernel.Rows
	attention          kernel.Attention
	projected          []int16
	found, mixed, wide []float32
}

// apply replaces the vectors x of tokens, which follow as many as before in memory.
func (l *layer) apply(x []float32, tokens []window.Token, before int, memory *kernel.Memory, s *space) {
	s.found = kernel.Resize(s.found, len(x))
	l.attention.apply(s.found, x, tokens, before, memory, s)
	width := l.mix.in
	for at := 0; at < len(x); at += run * width {
		part := x[at:min(at+run*width, len(x))]
		s.mixed, s.wide = kernel.Resize(s.mixed, len(part)), kernel.Resize(s.wide, len(part)/width*l.expand.out)
		l.mix.apply(s.mixed, s.found[at:][:len(part)], &s.rows)
		l.mixNorm.apply(s.mixed, part)
		l.expand.apply(s.wide, s.mixed, &s.rows)
		kernel.Gelu(s.wide)
		l.contract.apply(part, s.wide, &s.rows)
		l.contractNorm.apply(part, s.mixed)
	}
}

// attention works on int16 queries, keys and values.
type attention struct {
	// linear's projection gives each head's numbers in that head's units.
	linear *Linear
	heads  []kernel.Head
}

func openAttention(r *modelfile.Reader, name string, s sizes) attention {
	l, reach := readLinear(r, name, s.Width, 3*s.Width), fixed(r, name+".reach", 3*s.Heads)
	if r.Err == nil && slices.Min(reach) <= 0 {
		r.Fail(name+".reach", "a bound is not positive")
	}
	if r.Err != nil {
		return attention{}
	}
	// The greatest query and key are those whose product still fits an int32.
	size := s.Width / s.Heads
	greatest := float32(int(math.Sqrt(float64(math.MaxInt32 / size))))
	units, scale, bias := make([]float32, len(reach)), make([]float32, l.out), make([]float32, l.out)
	for i, bound := range reach {
		if units[i] = bound / greatest; i >= 2*s.Heads {
			units[i] = bound / math.MaxInt16
		}
	}
	for o := range scale {
		scale[o], bias[o] = l.scale[o]/units[o/size], l.bias[o]/units[o/size]
	}
	l.projection = kernel.NewProjection(l.in, l.weights, scale, bias)
	a, temperature := attention{linear: l}, float32(math.Log2E/math.Sqrt(float64(size)))
	for h := range s.Heads {
		a.heads = append(a.heads, kernel.Head{Score: units[h] * units[s.Heads+h] * temperature, Value: units[2*s.Heads+h] / kernel.Certain})
	}
	return a
}

func (a *attention) apply(dst, x []float32, tokens []window.Token, before int, memory *kernel.Memory, s *space) {
	width, stride := a.linear.in, a.linear.out
	s.projected = kernel.Resize(s.projected, len(tokens)*stride)
	for first := 0; first < len(tokens); first += run {
		end := min(first+run, len(tokens))
		s.wide = kernel.Resize(s.wide, (end-first)*stride)
		a.linear.apply(s.wide, x[first*width:end*width], &s.rows)
		kernel.Shorten(s.projected[first*stride:], s.wide)
		memory.Store(before+first, end-first, s.projected[first*stride+width:], s.projected[first*stride+2*width:], stride)
	}
	for first, end := 0, 0; first < len(tokens); first = end {
		for end < len(tokens) && tokens[end].Block == tokens[first].Block {
			end++
		}
		s.attention.Attend(dst[first*width:end*width], s.projected[first*stride:], stride, memory, before+end, a.heads)
	}
}
