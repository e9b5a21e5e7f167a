package encoder

import (
	"slices"
	"testing"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
)

var (
	tiny = sizes{Pieces: 50, Positions: 100, Width: 64, Inner: 192, Heads: 2, Layers: 2}
	// wide has heads of 64 channels.
	wide = sizes{Pieces: 20, Positions: 100, Width: 128, Inner: 64, Heads: 2, Layers: 1}
)

func pack(tb testing.TB, weights safetensors.Set, s sizes, samples ...[]window.Token) (*Encoder, modelfile.Sections) {
	tb.Helper()
	sections, err := Pack(weights, s.Heads, samples)
	if err != nil {
		tb.Fatal(err)
	}
	e, err := Open(sections)
	if err != nil {
		tb.Fatal(err)
	}
	return e, sections
}

func TestVectorsAreNearTheReference(t *testing.T) {
	for _, s := range []sizes{tiny, wide} {
		r := seeded()
		weights, tokens := randomWeights(r, s), randomWindow(r, s, 1, 7, 59, 33)
		e, _ := pack(t, weights, s)
		if got := relativeError(e.Begin().Extend(tokens), reference{weights, s}.encode(tokens), s.Width); !(got < 0.025) {
			t.Errorf("%+v: the error is %.4f of the vectors", s, got)
		}
	}
}

func TestEveryPathMatchesPortableBlockByBlock(t *testing.T) {
	for _, s := range []sizes{tiny, wide} {
		r, lengths := seeded(), []int{1, 2, 3, 4, 5, 17, 55, 13}
		e, _ := pack(t, randomWeights(r, s), s)
		tokens := randomWindow(r, s, lengths...)
		restore := kernel.Use("portable")
		want := e.Begin().Extend(tokens)
		restore()
		for _, path := range kernel.Paths() {
			restore := kernel.Use(path)
			w := e.Begin()
			if !slices.Equal(w.Extend(tokens), want) {
				t.Errorf("%s differs from the portable path", path)
			}
			// What another window left in the memory must not matter.
			w.Release()
			w.Extend(randomWindow(r, s, s.Positions))
			w.Release()
			var got []float32
			for _, n := range lengths {
				got = append(got, w.Extend(tokens[len(got)/s.Width:][:n])...)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: block by block differs from all at once", path)
			}
			restore()
		}
	}
}
