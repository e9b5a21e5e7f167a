// Package encoder runs a quantised BERT or RoBERTa over windows in which no block sees a later one.
// Every processor gives the same bits. docs/maintaining/encoder.md describes the arithmetic.
package encoder

import (
	"fmt"
	"sync"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
)

// Prefix starts the name of every section of an encoder.
const Prefix = "encoder/"

// These bound what a file can ask for.
const (
	widest        = 1 << 13
	mostPieces    = 1 << 20
	mostPositions = 1 << 12
	mostLayers    = 64
)

type sizes struct {
	Pieces    int `json:"pieces"`
	Positions int `json:"positions"`
	Width     int `json:"width"`
	Inner     int `json:"inner"`
	Heads     int `json:"heads"`
	Layers    int `json:"layers"`
	// ByteWords says that the table of words has eight bits for a number, and not four.
	ByteWords bool `json:"byte_words,omitempty"`
}

func (s sizes) validate() error {
	for _, size := range []struct {
		name          string
		n, unit, most int
	}{
		{"the number of pieces", s.Pieces, 1, mostPieces},
		{"the number of positions", s.Positions, 1, mostPositions},
		{"the number of layers", s.Layers, 1, mostLayers},
		{"the number of heads", s.Heads, 1, widest / kernel.HeadUnit},
		{"the width", s.Width, kernel.Block, widest},
		{"the inner width", s.Inner, kernel.Block, widest},
	} {
		if size.n < 1 || size.n > size.most {
			return fmt.Errorf("%s is %d, and must be from 1 to %d", size.name, size.n, size.most)
		}
		if size.n%size.unit != 0 {
			return fmt.Errorf("%s is %d, and must be a multiple of %d", size.name, size.n, size.unit)
		}
	}
	if s.Width%(s.Heads*kernel.HeadUnit) != 0 {
		return fmt.Errorf("a width of %d does not give each of %d heads a multiple of %d", s.Width, s.Heads, kernel.HeadUnit)
	}
	return nil
}

// Encoder is immutable, and safe for concurrent use.
type Encoder struct {
	sizes      sizes
	embeddings embeddings
	layers     []layer
	// states have a memory for each layer, and passing have one for all.
	states, passing sync.Pool
}

// Open returns the encoder in a model's sections, whose weights it uses in place.
func Open(s modelfile.Sections) (*Encoder, error) {
	r, e := &modelfile.Reader{Sections: s}, &Encoder{}
	r.JSON(Prefix+"sizes", &e.sizes)
	if err := e.sizes.validate(); err != nil {
		r.Fail(Prefix+"sizes", "%v", err)
	}
	if r.Err != nil {
		return nil, r.Err
	}
	e.embeddings = openEmbeddings(r, e.sizes)
	for i := range e.sizes.Layers {
		e.layers = append(e.layers, openLayer(r, i, e.sizes))
	}
	if r.Err != nil {
		return nil, r.Err
	}
	return e, nil
}

// Width is the length of a token's vector.
func (e *Encoder) Width() int { return e.sizes.Width }

// Positions is the most tokens that a window can have.
func (e *Encoder) Positions() int { return e.sizes.Positions }

// Layers is the number of transformer layers.
func (e *Encoder) Layers() int { return len(e.layers) }

// Slice returns the encoder that has only those layers, and shares their weights.
func (e *Encoder) Slice(first, end int) *Encoder {
	return &Encoder{sizes: e.sizes, embeddings: e.embeddings, layers: e.layers[first:end]}
}

// Pieces is the size of the vocabulary.
func (e *Encoder) Pieces() int { return e.sizes.Pieces }

type norm struct{ gain, bias []float32 }

func openNorm(r *modelfile.Reader, name string, width int) norm {
	return norm{fixed(r, name+".weight", width), fixed(r, name+".bias", width)}
}

func (n norm) apply(x, residual []float32) { kernel.Normalize(x, residual, n.gain, n.bias) }
