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

// Pack quantises an encoder whose tensors are named as in training/encoder.py, but for its
// words, which are "words.codes" and "words.scales". It makes the error least on windows like
// the samples, of which a few thousand tokens are enough. Without any it uses random pieces.
func Pack(weights safetensors.Set, heads int, samples [][]window.Token) (modelfile.Sections, error) {
	p := &packer{source: &safetensors.Reader{Set: weights}, packed: &modelfile.Reader{Sections: modelfile.Sections{}}}
	p.sizes = sizes{
		Pieces: p.source.Size("words.codes", 0), Width: p.source.Size("words.codes", 1),
		Positions: p.source.Size("positions", 0), Inner: p.source.Size("layers.0.expand.bias", 0), Heads: heads,
	}
	for weights[layerName(p.sizes.Layers)+"attend.weight"].Data != nil {
		p.sizes.Layers++
	}
	if p.source.Err != nil {
		return nil, p.source.Err
	}
	if err := p.sizes.validate(); err != nil {
		return nil, fmt.Errorf("the encoder cannot be packed: %w", err)
	}
	if err := p.choose(samples); err != nil {
		return nil, err
	}
	p.packed.Sections.SetJSON(Prefix+"sizes", p.sizes)
	p.embeddings()
	for i := 0; i < p.sizes.Layers && p.err() == nil; i++ {
		p.layer(layerName(i))
	}
	if err := p.err(); err != nil {
		return nil, err
	}
	return p.packed.Sections, nil
}

// packer takes the samples through each part as soon as it is packed, so that the next
// part is fitted to what it will really be given.
type packer struct {
	source  *safetensors.Reader
	packed  *modelfile.Reader
	sizes   sizes
	samples [][]window.Token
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
	for n := 0; total == 0 && n < 8; n++ {
		tokens := make([]window.Token, min(p.sizes.Positions, 256))
		for i := range tokens {
			tokens[i].ID = r.Int32N(int32(p.sizes.Pieces))
		}
		p.samples = append(p.samples, tokens)
	}
	return nil
}

func (p *packer) fixed(name string, shape ...int) {
	putFixed(p.packed.Sections, Prefix+name, slices.Clone(safetensors.Values[float32](p.source, name, shape...)), math.Round)
}

func (p *packer) norm(name string) {
	p.fixed(name+".weight", p.sizes.Width)
	p.fixed(name+".bias", p.sizes.Width)
	p.last = openNorm(p.packed, Prefix+name, p.sizes.Width)
}

func (p *packer) embeddings() {
	s := p.sizes
	codes := safetensors.Values[uint8](p.source, "words.codes", s.Pieces, s.Width)
	if p.source.Err == nil && int(slices.Max(codes)) >= len(levels) {
		p.source.Err = fmt.Errorf("tensor %q has a code above %d", "words.codes", len(levels)-1)
	}
	pairs := make([]uint8, len(codes)/2)
	for i := range pairs {
		pairs[i] = codes[2*i] | codes[2*i+1]<<4
	}
	p.packed.Sections[Prefix+"words.codes"] = pairs
	p.packed.Sections[Prefix+"words.scales"] = modelfile.Bytes(slices.Clone(safetensors.Values[float32](p.source, "words.scales", s.Pieces)))
	p.fixed("positions", s.Positions, s.Width)
	p.fixed("shapes", window.Shapes, s.Width)
	p.norm("norm")
	if e := openEmbeddings(p.packed, s); p.err() == nil {
		for _, tokens := range p.samples {
			x := make([]float32, len(tokens)*s.Width)
			e.embed(x, tokens, 0)
			p.x = append(p.x, x...)
		}
	}
}

// linear packs a layer for the inputs x, and returns its outputs, or nil after an error.
func (p *packer) linear(name string, in, out int, x []float32) []float32 {
	weight, bias := safetensors.Values[float32](p.source, name+".weight", out, in), safetensors.Values[float32](p.source, name+".bias", out)
	if p.err() != nil {
		return nil
	}
	packLinear(p.packed.Sections, Prefix+name, weight, bias, x)
	l, y := OpenLinear(p.packed, Prefix+name, in, out), make([]float32, len(x)/in*out)
	if l == nil {
		return nil
	}
	l.Apply(y, x)
	return y
}

func (p *packer) addAndNorm(name string, y []float32) {
	if p.norm(name); p.err() == nil {
		p.last.apply(p.x, y)
	}
}

func (p *packer) layer(name string) {
	s := p.sizes
	p.addAndNorm(name+"mix_norm", p.linear(name+"mix", s.Width, s.Width, p.attention(name+"attend")))
	inner := p.linear(name+"expand", s.Width, s.Inner, p.x)
	kernel.Gelu(inner)
	p.addAndNorm(name+"contract_norm", p.linear(name+"contract", s.Inner, s.Width, inner))
}

func (p *packer) attention(name string) []float32 {
	s := p.sizes
	weight, bias := safetensors.Values[float32](p.source, name+".weight", 3*s.Width, s.Width), safetensors.Values[float32](p.source, name+".bias", 3*s.Width)
	if p.err() != nil {
		return nil
	}
	packLinear(p.packed.Sections, Prefix+name, weight, bias, p.x)
	putFixed(p.packed.Sections, Prefix+name+".reach", reach(weight, bias, p.last, s.Heads), math.Ceil)
	a := openAttention(p.packed, Prefix+name, s)
	if p.err() != nil {
		return nil
	}
	found, memory, at := make([]float32, len(p.x)), s.newMemory(), 0
	var space space
	for _, tokens := range p.samples {
		end := at + len(tokens)*s.Width
		a.apply(found[at:end], p.x[at:end], tokens, 0, memory, &space)
		at = end
	}
	return found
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
