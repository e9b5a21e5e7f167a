package encoder

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
)

// Calibration is how Pack fits its rounding to text.
type Calibration struct {
	// Samples is windows, of which a few thousand tokens are enough. They give the ranges of
	// each linear layer's inputs, unless the weights have those. With none, every processor
	// gives the same bytes.
	Samples [][]window.Token
	// Feedback lets each weight's rounding make up for the errors of those before it.
	Feedback bool
}

// Pack quantises an encoder whose tensors are named as in training/encoder.py. Its words are
// those of RoundWords, and "heads" is the number of attention heads.
func Pack(weights safetensors.Set, c Calibration) (modelfile.Sections, error) {
	p := &packer{source: &safetensors.Reader{Set: weights}, packed: &modelfile.Reader{Sections: modelfile.Sections{}}}
	heads, bits := safetensors.Values[int32](p.source, "heads", 1), safetensors.Values[int32](p.source, "words.bits", 1)
	p.sizes = sizes{
		Pieces: p.source.Size("words.codes", 0), Width: p.source.Size("words.codes", 1),
		Positions: p.source.Size("positions", 0), Inner: p.source.Size(upPart.of(0).tensor+".bias", 0),
	}
	for weights[qkvPart.of(p.sizes.Layers).tensor+".weight"].Data != nil {
		p.sizes.Layers++
	}
	if p.source.Err != nil {
		return nil, p.source.Err
	}
	p.sizes.Heads, p.sizes.ByteWords, p.feedback = int(heads[0]), bits[0] == 8, c.Feedback
	if err := p.sizes.validate(); err != nil {
		return nil, fmt.Errorf("the encoder cannot be packed: %w", err)
	}
	if err := p.choose(c.Samples); err != nil {
		return nil, err
	}
	p.packed.Sections.SetJSON(Prefix+"sizes", p.sizes)
	p.embeddings()
	for i := 0; i < p.sizes.Layers && p.err() == nil; i++ {
		p.layer(i)
	}
	if err := p.err(); err != nil {
		return nil, err
	}
	return p.packed.Sections, nil
}

// packer takes the samples through each part as soon as it is packed, so that the next
// part is fitted to what it will really be given.
type packer struct {
	source   *safetensors.Reader
	packed   *modelfile.Reader
	sizes    sizes
	samples  [][]window.Token
	feedback bool
	// x is the samples' vectors, and last the norm that gave them.
	x    []float32
	last norm
}

func (p *packer) err() error {
	if p.source.Err != nil {
		return p.source.Err
	}
	return p.packed.Err
}

// mostSamples bounds the tokens that Pack spends time on.
const mostSamples = 6000

// choose takes windows from all over the samples.
func (p *packer) choose(samples [][]window.Token) error {
	for i, tokens := range samples {
		if len(tokens) > p.sizes.Positions || slices.ContainsFunc(tokens, func(t window.Token) bool {
			return t.ID < 0 || int(t.ID) >= p.sizes.Pieces || t.Shape >= window.Shapes
		}) {
			return fmt.Errorf("sample %d is too long for the encoder, or has a piece or a shape that it lacks", i)
		}
	}
	r, total := rand.New(rand.NewPCG(1, 1)), 0
	for _, i := range r.Perm(len(samples)) {
		if total < mostSamples {
			p.samples, total = append(p.samples, samples[i]), total+len(samples[i])
		}
	}
	return nil
}

func (p *packer) fixed(name part, suffix string, shape ...int) {
	values := slices.Clone(safetensors.Values[float32](p.source, name.tensor+suffix, shape...))
	putFixed(p.packed.Sections, name.section+suffix, values, math.Round)
}

func (p *packer) norm(name part) {
	p.fixed(name, ".weight", p.sizes.Width)
	p.fixed(name, ".bias", p.sizes.Width)
	p.last = openNorm(p.packed, name.section, p.sizes.Width)
}

func (p *packer) embeddings() {
	s, plain := p.sizes, func(name string) part { return part{name, Prefix + name} }
	packWords(p.packed.Sections, p.source, s)
	p.fixed(plain("positions"), "", s.Positions, s.Width)
	p.fixed(plain("shapes"), "", window.Shapes, s.Width)
	p.norm(plain("norm"))
	if e := openEmbeddings(p.packed, s); p.err() == nil {
		for _, tokens := range p.samples {
			x := make([]float32, len(tokens)*s.Width)
			e.embed(x, tokens, 0)
			p.x = append(p.x, x...)
		}
	}
}

// store packs a linear layer for the inputs x, and returns its floats, or nil after an error.
func (p *packer) store(name part, in, out int, x []float32) (weight, bias []float32) {
	floats := func(suffix string, shape ...int) []float32 {
		return safetensors.Values[float32](p.source, name.tensor+suffix, shape...)
	}
	weight, bias = floats(".weight", out, in), floats(".bias", out)
	var inputs ranges
	if _, given := p.source.Set[name.tensor+".gain"]; given {
		inputs = ranges{slices.Clone(floats(".centre", in)), slices.Clone(floats(".gain", in))}
	} else if p.err() == nil {
		inputs = balance(weight, in, x)
	}
	if p.err() != nil {
		return nil, nil
	}
	if !p.feedback {
		x = nil
	}
	packLinear(p.packed.Sections, name.section, weight, bias, inputs, x)
	return weight, bias
}

// linear is store, and returns the layer's outputs.
func (p *packer) linear(name part, in, out int, x []float32) []float32 {
	p.store(name, in, out, x)
	l, y := OpenLinear(p.packed, name.section, in, out), make([]float32, len(x)/in*out)
	if l == nil {
		return nil
	}
	l.Apply(y, x)
	return y
}

func (p *packer) addAndNorm(name part, y []float32) {
	if p.norm(name); p.err() == nil && len(y) > 0 {
		p.last.apply(p.x, y)
	}
}

func (p *packer) layer(i int) {
	s := p.sizes
	p.addAndNorm(attentionNormPart.of(i), p.linear(projectionPart.of(i), s.Width, s.Width, p.attention(qkvPart.of(i))))
	inner := p.linear(upPart.of(i), s.Width, s.Inner, p.x)
	kernel.Gelu(inner)
	p.addAndNorm(outputNormPart.of(i), p.linear(downPart.of(i), s.Inner, s.Width, inner))
}

func (p *packer) attention(name part) []float32 {
	s := p.sizes
	weight, bias := p.store(name, s.Width, 3*s.Width, p.x)
	if p.err() != nil {
		return nil
	}
	putFixed(p.packed.Sections, name.section+".reach", reach(weight, bias, p.last, s.Heads), math.Ceil)
	a := openAttention(p.packed, name.section, s)
	if p.err() != nil {
		return nil
	}
	context, memory, at := make([]float32, len(p.x)), s.newMemory(), 0
	var space space
	for _, tokens := range p.samples {
		end := at + len(tokens)*s.Width
		a.apply(context[at:end], p.x[at:end], tokens, 0, memory, &space)
		at = end
	}
	return context
}

// reach bounds each head's queries, then its keys, then its values, for any text: before
// its gain and bias, a norm's output is no longer than the root of its width.
func reach(weight, bias []float32, input norm, heads int) []float32 {
	width := len(input.gain)
	bounds := slices.Repeat([]float32{1e-6}, 3*heads)
	for o, b := range bias {
		middle, squares := float64(b), 0.0
		for i, w := range weight[o*width:][:width] {
			gained := float64(w * input.gain[i])
			middle, squares = middle+float64(w*input.bias[i]), squares+gained*gained
		}
		head := &bounds[o*heads/width]
		*head = max(*head, float32(math.Abs(middle)+math.Sqrt(squares*float64(width))))
	}
	return bounds
}
