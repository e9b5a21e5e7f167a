package encoder

import (
	"bytes"
	"slices"
	"testing"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
)

var (
	tiny = sizes{Pieces: 50, Positions: 100, Width: 64, Inner: 192, Heads: 2, Layers: 2}
	// wide has heads of 64 channels and words in bytes, as the large model has.
	wide = sizes{Pieces: 20, Positions: 100, Width: 128, Inner: 64, Heads: 2, Layers: 1, ByteWords: true}
)

func pack(tb testing.TB, weights safetensors.Set, samples ...[]window.Token) (*Encoder, modelfile.Sections) {
	tb.Helper()
	sections, err := Pack(weights, Calibration{samples, true})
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
		e, _ := pack(t, weights, randomWindow(r, s, 100), randomWindow(r, s, 100), randomWindow(r, s, 100))
		if got := relativeError(e.Begin().Extend(tokens), reference{weights, s}.encode(tokens), s.Width); !(got < 0.025) {
			t.Errorf("%+v: the error is %.4f of the vectors", s, got)
		}
	}
}

func TestEveryPathMatchesPortableBlockByBlock(t *testing.T) {
	for _, s := range []sizes{tiny, wide} {
		r, lengths := seeded(), []int{1, 2, 3, 4, 5, 17, 55, 13}
		e, _ := pack(t, randomWeights(r, s))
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

func TestSomeVectorsAreThoseOfAllTheTokens(t *testing.T) {
	for _, s := range []sizes{tiny, wide} {
		r := seeded()
		e, _ := pack(t, randomWeights(r, s))
		tokens := randomWindow(r, s, 5, 4, 3, 60, 20)
		all := e.Begin().Extend(tokens)
		for name, extendAt := range map[string]func(Extender, []window.Token, []int, bool) []float32{
			"ExtendAt": Extender.ExtendAt, "ExtendAndPick": ExtendAndPick,
		} {
			w := e.Begin()
			for _, part := range []struct {
				first, end int
				at         []int
			}{{0, 5, nil}, {5, 72, []int{0, 3, 3, 7, 66}}, {72, 92, []int{1, 19}}} {
				var want []float32
				for _, place := range part.at {
					want = append(want, all[(part.first+place)*s.Width:][:s.Width]...)
				}
				if !slices.Equal(extendAt(w, tokens[part.first:part.end], part.at, part.end == len(tokens)), want) {
					t.Errorf("%s, %+v: the vectors differ", name, part)
				}
			}
			// The last tokens have emptied it, and a whole window needs only one layer's memory.
			if !slices.Equal(extendAt(w, tokens, []int{91}, true), all[91*s.Width:]) {
				t.Errorf("%s: the vectors of a whole window differ", name)
			}
		}
	}
}

func TestSlicesTogetherAreTheWhole(t *testing.T) {
	r := seeded()
	e, _ := pack(t, randomWeights(r, tiny))
	tokens := randomWindow(r, tiny, 9, 30)
	got := e.Slice(1, 2).NewWindow().Transform(e.Slice(0, 1).Begin().Extend(tokens), tokens)
	if !slices.Equal(got, e.Begin().Extend(tokens)) {
		t.Error("the vectors differ")
	}
}

// So a user's copy of a model is the one that was measured, with no text to calibrate on.
func TestRangesStandInForSamples(t *testing.T) {
	r := seeded()
	weights := randomWeights(r, wide)
	want, err := Pack(weights, Calibration{Samples: [][]window.Token{randomWindow(r, wide, 90)}})
	if err != nil {
		t.Fatal(err)
	}
	e, err := Open(want)
	if err != nil {
		t.Fatal(err)
	}
	if _, plain := pack(t, weights); bytes.Equal(plain.Encode(), want.Encode()) {
		t.Fatal("the samples changed nothing")
	}
	weights.Add("", e.Ranges())
	for _, path := range kernel.Paths() {
		restore := kernel.Use(path)
		if _, got := pack(t, weights); !bytes.Equal(got.Encode(), want.Encode()) {
			t.Errorf("%s: the sections differ", path)
		}
		restore()
	}
}
