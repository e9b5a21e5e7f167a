// Package subword splits text into the pieces that a pretrained encoder knows: WordPiece
// for an uncased BERT, and byte-level BPE for RoBERTa. Time grows in step with the text.
package subword

import (
	"maps"
	"slices"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// Prefixes start the names of a vocabulary's sections.
var Prefixes = []string{wordPiecePrefix, bpePrefix}

// Special is the pieces that stand for no text.
type Special struct {
	Unknown   int32 `json:"unknown"`
	Start     int32 `json:"start"`
	Separator int32 `json:"separator"`
	Mask      int32 `json:"mask"`
}

// Vocabulary is the pieces, by number. It is immutable.
type Vocabulary struct {
	Special
	size      int
	tokeniser interface {
		split(pieces []Piece, text string) []Piece
	}
}

// Piece is a subword, and the byte of the text at which it starts.
type Piece struct {
	ID    int32
	Start int
}

// Open returns the vocabulary in a model's sections.
func Open(s modelfile.Sections) (*Vocabulary, error) {
	if _, ok := s[bpeSection]; ok {
		return openBPE(&modelfile.Reader{Sections: s})
	}
	return openWordPiece(&modelfile.Reader{Sections: s})
}

// Len is the number of pieces.
func (v *Vocabulary) Len() int { return v.size }

// Append appends the pieces of text. A "[SEP]" or a "</s>" in it is text like any other.
func (v *Vocabulary) Append(pieces []Piece, text string) []Piece {
	return v.tokeniser.split(pieces, text)
}

// table returns an index of the keys, and their values in its order.
func table(values map[uint64]int32) (index []byte, ordered []int32) {
	keys := slices.Collect(maps.Keys(values))
	index = hash.BuildIndex(keys)
	for _, key := range keys {
		ordered = append(ordered, values[key])
	}
	return index, ordered
}
