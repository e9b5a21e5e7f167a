package encoder

import (
	"fmt"
	"math"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
)

// levels are the values of a word's four-bit codes, before its scale. They give a normal
// variable the least error (Max 1960).
var levels = [16]float32{
	-2.733, -2.069, -1.618, -1.256, -0.942, -0.657, -0.388, -0.128, 0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733,
}

type embeddings struct {
	// codes has a signed byte for each number, or else the first of two in the low half of a byte.
	codes                     []uint8
	byteWords                 bool
	scales, positions, shapes []float32
	norm                      norm
}

func openEmbeddings(r *modelfile.Reader, s sizes) embeddings {
	size := s.Pieces * s.Width
	if !s.ByteWords {
		size /= 2
	}
	return embeddings{
		codes: modelfile.Array[uint8](r, Prefix+"words.codes", size), byteWords: s.ByteWords,
		scales:    modelfile.Array[float32](r, Prefix+"words.scales", s.Pieces),
		positions: fixed(r, Prefix+"positions", s.Positions*s.Width),
		shapes:    fixed(r, Prefix+"shapes", window.Shapes*s.Width),
		norm:      openNorm(r, Prefix+"norm", s.Width),
	}
}

// embed sets x to the vectors of tokens, the first of which is at the given position.
func (e *embeddings) embed(x []float32, tokens []window.Token, position int) {
	width := len(e.norm.gain)
	for t, token := range tokens {
		row := x[t*width:][:width]
		e.word(row, int(token.ID))
		kernel.Axpy(row, 1, e.shapes[int(token.Shape)*width:])
	}
	e.norm.apply(x, e.positions[position*width:])
}

func (e *embeddings) word(row []float32, id int) {
	scale := e.scales[id]
	if e.byteWords {
		for i, code := range e.codes[id*len(row):][:len(row)] {
			row[i] = scale * float32(int8(code))
		}
		return
	}
	for i, pair := range e.codes[id*len(row)/2:][:len(row)/2] {
		row[2*i], row[2*i+1] = scale*levels[pair&15], scale*levels[pair>>4]
	}
}

// RoundWords gives weights the tensors that Pack reads for a table of words, with 4 or 8 bits
// for a number. It sets the table to what they stand for, so that training sees the same.
func RoundWords(weights safetensors.Set, words []float32, width, bits int) {
	codes, scales := make([]uint8, len(words)), make([]float32, len(words)/width)
	for id := range scales {
		row, coded := words[id*width:][:width], codes[id*width:]
		if bits == 8 {
			scales[id] = max(largest(row), 1e-9) / math.MaxInt8
			for i, v := range row {
				code := kernel.Round(v / scales[id])
				coded[i], row[i] = uint8(code), scales[id]*float32(code)
			}
			continue
		}
		squares := 1e-18
		for _, v := range row {
			squares += float64(v) * float64(v)
		}
		scales[id] = float32(math.Sqrt(squares / float64(width)))
		for i, v := range row {
			code := 0
			for code+1 < len(levels) && v/scales[id] > (levels[code]+levels[code+1])/2 {
				code++
			}
			coded[i], row[i] = uint8(code), scales[id]*levels[code]
		}
	}
	weights["words.codes"], weights["words.scales"] = safetensors.Of(codes, width), safetensors.Of(scales)
	weights["words.bits"] = safetensors.Of([]int32{int32(bits)})
}

func packWords(packed modelfile.Sections, r *safetensors.Reader, s sizes) {
	codes := safetensors.Values[uint8](r, "words.codes", s.Pieces, s.Width)
	if r.Err == nil && !s.ByteWords {
		if int(slices.Max(codes)) >= len(levels) {
			r.Err = fmt.Errorf("tensor %q has a code above %d", "words.codes", len(levels)-1)
		}
		pairs := make([]uint8, len(codes)/2)
		for i := range pairs {
			pairs[i] = codes[2*i] | codes[2*i+1]<<4
		}
		codes = pairs
	}
	packed[Prefix+"words.codes"] = slices.Clone(codes)
	packed[Prefix+"words.scales"] = modelfile.Bytes(slices.Clone(safetensors.Values[float32](r, "words.scales", s.Pieces)))
}

func (e *embeddings) unpack(weights safetensors.Set) {
	width, codes, bits := len(e.norm.gain), e.codes, int32(8)
	if !e.byteWords {
		codes, bits = make([]uint8, 0, 2*len(e.codes)), 4
		for _, pair := range e.codes {
			codes = append(codes, pair&15, pair>>4)
		}
	}
	words := make([]float32, len(codes))
	for id := range e.scales {
		e.word(words[id*width:][:width], id)
	}
	weights["words"], weights["words.codes"] = safetensors.Of(words, width), safetensors.Of(codes, width)
	weights["words.scales"], weights["words.bits"] = safetensors.Of(e.scales), safetensors.Of([]int32{bits})
	weights["positions"], weights["shapes"] = safetensors.Of(e.positions, width), safetensors.Of(e.shapes, width)
	e.norm.unpack(weights, "norm")
}

// Embedding returns the vector of a subword out of context.
func (e *Encoder) Embedding(id int32) []float32 {
	row := make([]float32, e.Width())
	e.embeddings.word(row, int(id))
	return row
}
