package encoder

import (
	"sync"

	"limeric/internal/nn/kernel"
	"limeric/internal/text/window"
)

// Window is the keys and values of a window's tokens so far. It is for one goroutine at a time.
type Window struct {
	encoder *Encoder
	tokens  int
	state   *state
}

type state struct {
	memories []*kernel.Memory
	space    space
	// x is the vectors between the layers, where no caller is given them.
	x []float32
}

func (s sizes) newMemory() *kernel.Memory {
	return kernel.NewMemory(s.Heads, s.Width/s.Heads, s.Positions)
}

// Extender is what resolving needs of a Window.
type Extender interface {
	Extend([]window.Token) []float32
	// ExtendAt is Extend, and returns the vectors of only the tokens at those places, which ascend or repeat.
	// If the tokens are the window's last, it is released.
	ExtendAt(tokens []window.Token, at []int, last bool) []float32
	Release()
}

// Begin returns an empty window.
func (e *Encoder) Begin() Extender { return e.NewWindow() }

// NewWindow is Begin for a caller that also needs Transform.
func (e *Encoder) NewWindow() *Window { return &Window{encoder: e} }

// Extend adds the next whole blocks, and returns their tokens' vectors one after another.
// The bits are the same however a window's blocks are shared among calls. It panics on more
// tokens than Positions, and on a piece or a shape that the encoder lacks.
func (w *Window) Extend(tokens []window.Token) []float32 {
	x := make([]float32, len(tokens)*w.encoder.sizes.Width)
	w.embed(x, tokens)
	return w.Transform(x, tokens)
}

// ExtendAndPick is the ExtendAt of an Extender that can spare no token any work. It takes at least one token.
func ExtendAndPick(e Extender, tokens []window.Token, at []int, last bool) []float32 {
	if last {
		defer e.Release()
	}
	vectors := e.Extend(tokens)
	return gather(nil, vectors, at, len(vectors)/len(tokens))
}

// ExtendAt implements Extender. It spares the other tokens most of the last layer.
func (w *Window) ExtendAt(tokens []window.Token, at []int, last bool) []float32 {
	if last {
		defer w.Release()
	}
	e, s := w.encoder, w.state
	if s == nil && last {
		// No later token will need a layer's keys and values, so the next layer's take their place.
		s = e.newState(&e.passing, 1)
		defer e.passing.Put(s)
	} else {
		s = w.begun()
	}
	s.x = kernel.Resize(s.x, len(tokens)*e.sizes.Width)
	w.embed(s.x, tokens)
	top := len(e.layers) - 1
	for i := range top {
		e.layers[i].apply(s.x, tokens, w.tokens, s.memories[i%len(s.memories)], &s.space)
	}
	vectors := e.layers[top].applyAt(s.x, tokens, at, w.tokens, s.memories[top%len(s.memories)], &s.space)
	w.tokens += len(tokens)
	return vectors
}

func (w *Window) embed(x []float32, tokens []window.Token) {
	if w.tokens+len(tokens) > w.encoder.sizes.Positions {
		panic("encoder: a window has more tokens than there are positions")
	}
	w.encoder.embeddings.embed(x, tokens, w.tokens)
}

// Transform is Extend for tokens whose vectors x come from the layers below a Slice. It overwrites x.
func (w *Window) Transform(x []float32, tokens []window.Token) []float32 {
	e, s := w.encoder, w.begun()
	for i := range e.layers {
		e.layers[i].apply(x, tokens, w.tokens, s.memories[i], &s.space)
	}
	w.tokens += len(tokens)
	return x
}

func (w *Window) begun() *state {
	if w.state == nil {
		w.state = w.encoder.newState(&w.encoder.states, len(w.encoder.layers))
	}
	return w.state
}

func (e *Encoder) newState(pool *sync.Pool, memories int) *state {
	s, ok := pool.Get().(*state)
	if !ok {
		s = new(state)
		for range memories {
			s.memories = append(s.memories, e.sizes.newMemory())
		}
	}
	return s
}

// Release empties the window, and leaves its memory to the next one.
func (w *Window) Release() {
	if w.state != nil {
		w.encoder.states.Put(w.state)
	}
	w.tokens, w.state = 0, nil
}
