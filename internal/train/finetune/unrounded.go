package finetune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"limeric/internal/nn/encoder"
	"limeric/internal/nn/safetensors"
	"limeric/internal/pipeline"
	"limeric/internal/text/window"
)

// ScoreUnrounded logs what quantisation loses on the first dev set, if there is one. It resolves
// with the float weights that were packed, and with the vectors that PyTorch answers with.
func (p *Packed) ScoreUnrounded(ctx context.Context, pyTorch Pipe) error {
	if len(p.dev) == 0 {
		return nil
	}
	m, encoding := *p.model, *p.model.Proposer.(*pipeline.Encoding)
	r, f := &safetensors.Reader{Set: p.weights}, *encoding.Finder
	f.Hidden, f.Output = newLinear(r, "finder.hidden"), newLinear(r, "finder.output")
	f.TypeScores = newLinear(r, "finder.types")
	floats := &floatEncoder{WindowEncoder: encoding.Encoder, pipe: pyTorch}
	encoding.Finder, encoding.Encoder = &f, floats
	if m.Proposer, m.Weights = &encoding, newFloatNetwork(r, p.network()); r.Err != nil {
		return r.Err
	}
	scores, err := scoreAll(ctx, &m, p.dev[:1], 1)
	if err != nil {
		return err
	}
	if floats.err != nil {
		return fmt.Errorf("PyTorch has not encoded a window: %w", floats.err)
	}
	p.Log(fmt.Sprintf("%s before quantisation, whose error is %.1f%% of the vectors",
		describe(p.dev[:1], scores), 100*math.Sqrt(floats.errors/floats.squares)))
	return nil
}

// floatEncoder asks PyTorch, and compares its answers with those of the quantised encoder. It is
// for one goroutine.
type floatEncoder struct {
	pipeline.WindowEncoder
	pipe Pipe
	// These are sums of squares.
	errors, squares float64
	err             error
}

func (e *floatEncoder) Begin() encoder.Extender {
	return &floatWindow{floatEncoder: e, quantised: e.WindowEncoder.Begin()}
}

type floatWindow struct {
	*floatEncoder
	quantised encoder.Extender
	tokens    []window.Token
}

func (w *floatWindow) ExtendAt(tokens []window.Token, at []int, last bool) []float32 {
	return encoder.ExtendAndPick(w, tokens, at, last)
}

func (w *floatWindow) Release() { w.quantised.Release() }

func (w *floatWindow) Extend(tokens []window.Token) []float32 {
	quantised := w.quantised.Extend(tokens)
	if w.tokens = append(w.tokens, tokens...); w.err != nil {
		return quantised
	}
	r := &safetensors.Reader{}
	if r.Err = w.pipe.Send(safetensors.Set{"tokens": tokenTensor(w.tokens)}.Encode()); r.Err == nil {
		r.Set, r.Err = w.pipe.ReceiveTensors()
	}
	vectors := safetensors.Values[float32](r, "vectors", len(w.tokens), w.Width())
	if w.err = r.Err; w.err != nil {
		return quantised
	}
	vectors = vectors[len(vectors)-len(quantised):]
	for i, v := range vectors {
		w.errors, w.squares = w.errors+math.Pow(float64(quantised[i]-v), 2), w.squares+float64(v*v)
	}
	return vectors
}

// linear is a layer in floats.
type linear struct{ weight, bias []float32 }

func table(r *safetensors.Reader, name string) []float32 {
	return safetensors.Values[float32](r, name, r.Size(name, 0), r.Size(name, 1))
}

func newLinear(r *safetensors.Reader, name string) linear {
	l := linear{table(r, name+".weight"), make([]float32, r.Size(name+".weight", 0))}
	if _, ok := r.Set[name+".bias"]; ok {
		l.bias = safetensors.Values[float32](r, name+".bias", len(l.bias))
	}
	return l
}

func (l linear) Apply(dst, x []float32) { copy(dst, l.of(x)) }

func (l linear) of(x []float32) (out []float32) {
	in := len(l.weight) / len(l.bias)
	for row := range slices.Chunk(x, in) {
		for o, bias := range l.bias {
			out = append(out, bias+dot(row, l.weight[o*in:]))
		}
	}
	return out
}

func dot(a, b []float32) (sum float32) {
	for i, v := range b[:len(a)] {
		sum += a[i] * v
	}
	return sum
}
