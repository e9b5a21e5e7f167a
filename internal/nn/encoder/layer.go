package encoder

import (
	"fmt"
	"iter"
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
	rows      kernel.Rows
	attention kernel.Attention
	// asked is the queries of only some tokens.
	queries, asked, keysAndValues []int16
	context, hidden, wide         []float32
}

// apply replaces the vectors x of tokens, which follow as many as before in memory.
func (l *layer) apply(x []float32, tokens []window.Token, before int, memory *kernel.Memory, s *space) {
	s.context = kernel.Resize(s.context, len(x))
	l.attention.apply(s.context, x, tokens, before, memory, s)
	l.finish(x, s)
}

// applyAt is apply, and returns new vectors for only the tokens at those places, which ascend or repeat.
func (l *layer) applyAt(
	x []float32, tokens []window.Token, at []int, before int, memory *kernel.Memory, s *space,
) []float32 {
	width := l.projection.in
	l.attention.project(x, before, memory, s)
	s.asked, x = gather(s.asked[:0], s.queries, at, width), gather(nil, x, at, width)
	s.context = kernel.Resize(s.context, len(x))
	done := 0
	for _, end := range blocks(tokens) {
		next, _ := slices.BinarySearch(at, end)
		s.attention.Attend(s.context[done*width:next*width], s.asked[done*width:], width, memory, before+end,
			l.attention.heads)
		done = next
	}
	l.finish(x, s)
	return x
}

// gather appends the rows at those places.
func gather[T any](dst, rows []T, at []int, width int) []T {
	dst = slices.Grow(dst, len(at)*width)
	for _, r := range at {
		dst = append(dst, rows[r*width:][:width]...)
	}
	return dst
}

// finish takes x through what follows attention, whose output is in s.context.
func (l *layer) finish(x []float32, s *space) {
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
	width := a.linear.in
	a.project(x, before, memory, s)
	for first, end := range blocks(tokens) {
		s.attention.Attend(dst[first*width:end*width], s.queries[first*width:], width, memory, before+end, a.heads)
	}
}

// project leaves the queries of x in s, and its keys and values in memory, after as many as before.
func (a *attention) project(x []float32, before int, memory *kernel.Memory, s *space) {
	width := a.linear.in
	s.queries, s.keysAndValues = kernel.Resize(s.queries, len(x)), kernel.Resize(s.keysAndValues, run*2*width)
	for first := 0; first*width < len(x); first += run {
		n := min(run, len(x)/width-first)
		s.wide = kernel.Resize(s.wide, n*3*width)
		a.linear.apply(s.wide, x[first*width:][:n*width], &s.rows)
		for r := range n {
			row := s.wide[r*3*width:][:3*width]
			kernel.Shorten(s.queries[(first+r)*width:], row[:width])
			kernel.Shorten(s.keysAndValues[r*2*width:], row[width:])
		}
		memory.Store(before+first, n, s.keysAndValues, s.keysAndValues[width:], 2*width)
	}
}

// blocks yields the place of each block's first token, and its end.
func blocks(tokens []window.Token) iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		for first, end := 0, 0; first < len(tokens); first = end {
			for end < len(tokens) && tokens[end].Block == tokens[first].Block {
				end++
			}
			if !yield(first, end) {
				return
			}
		}
	}
}
