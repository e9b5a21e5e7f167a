package encoder

import (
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
}

func (s sizes) newMemory() *kernel.Memory {
	return kernel.NewMemory(s.Heads, s.Width/s.Heads, s.Positions)
}

// Extender is what resolving needs of a Window.
type Extender interface {
	Extend([]window.Token) []float32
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
	e := w.encoder
	if w.tokens+len(tokens) > e.sizes.Positions {
		panic("encoder: a window has more tokens than there are positions")
	}
	x := make([]float32, len(tokens)*e.sizes.Width)
	e.embeddings.embed(x, tokens, w.tokens)
	return w.Transform(x, tokens)
}

// Transform is Extend for tokens whose vectors x come from the layers below a Slice. It overwrites x.
func (w *Window) Transform(x []float32, tokens []window.Token) []float32 {
	e := w.encoder
	if w.state == nil {
		w.state = e.newState()
	}
	for i := range e.layers {
		e.layers[i].apply(x, tokens, w.tokens, w.state.memories[i], &w.state.space)
	}
	w.tokens += len(tokens)
	return x
}

func (e *Encoder) newState() *state {
	s, ok := e.states.Get().(*state)
	if !ok {
		s = new(state)
		for range e.layers {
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
