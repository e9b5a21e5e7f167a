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
	attention attention
	// projection is attention's output projection. The feed-forward network is up and down.
	projection, up, down      *Linear
	attentionNorm, outputNorm norm
}

// part is a part of a layer, with its name among tensors and its name in model files.
type part struct{ tensor, section string }

var (
	qkvPart           = part{"qkv", "attend"}
	projectionPart    = part{"projection", "mix"}
	attentionNormPart = part{"attention_norm", "mix_norm"}
	upPart            = part{"up", "expand"}
	downPart          = part{"down", "contract"}
	outputNormPart    = part{"output_norm", "contract_norm"}
)

// of gives the part its full names in a layer.
func (p part) of(layer int) part {
	return part{layerName(layer) + p.tensor, Prefix + layerName(layer) + p.section}
}

func layerName(i int) string { return fmt.Sprintf("layers.%d.", i) }

func openLayer(r *modelfile.Reader, i int, s sizes) layer {
	return layer{
		attention:     openAttention(r, qkvPart.of(i).section, s),
		projection:    OpenLinear(r, projectionPart.of(i).section, s.Width, s.Width),
		up:            OpenLinear(r, upPart.of(i).section, s.Width, s.Inner),
		down:          OpenLinear(r, downPart.of(i).section, s.Inner, s.Width),
		attentionNorm: openNorm(r, attentionNormPart.of(i).section, s.Width),
		outputNorm:    openNorm(r, outputNormPart.of(i).section, s.Width),
	}
}

// space is the memory that a layer works in.
type space struct {
	rows                  kernel.Rows
	attention             kernel.Attention
	projected             []int16
	context, hidden, wide []float32
}

// apply replaces the vectors x of tokens, which follow as many as before in memory.
func (l *layer) apply(x []float32, tokens []window.Token, before int, memory *kernel.Memory, s *space) {
	s.context = kernel.Resize(s.context, len(x))
	l.attention.apply(s.context, x, tokens, before, memory, s)
	width := l.projection.in
	for at := 0; at < len(x); at += run * width {
		rows := x[at:min(at+run*width, len(x))]
		s.hidden, s.wide = kernel.Resize(s.hidden, len(rows)), kernel.Resize(s.wide, len(rows)/width*l.up.out)
		l.projection.apply(s.hidden, s.context[at:][:len(rows)], &s.rows)
		l.attentionNorm.apply(s.hidden, rows)
		l.up.apply(s.wide, s.hidden, &s.rows)
		kernel.Gelu(s.wide)
		l.down.apply(rows, s.wide, &s.rows)
		l.outputNorm.apply(rows, s.hidden)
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
		a.heads = append(a.heads, kernel.Head{
			Score: units[h] * units[s.Heads+h] * temperature, Value: units[2*s.Heads+h] / kernel.Certain,
		})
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
