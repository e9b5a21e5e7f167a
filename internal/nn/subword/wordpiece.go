// Package subword splits text into the subwords of an uncased BERT.
package subword

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// Prefix starts the name of every section of a vocabulary.
const Prefix = "wordpiece/"

const (
	continuation = "##"
	// A word of more characters is unknown, as in BERT.
	longestWord = 100
)

// Vocabulary is the pieces, by number. It is immutable.
type Vocabulary struct {
	// These are the pieces that stand for no text.
	Unknown, Start, Separator, Mask int32

	list  string
	index hash.Index
	ids   []int32
}

// Compile returns the sections of a vocab.txt, which has a piece on each line.
func Compile(list string) modelfile.Sections {
	idOf, id := map[uint64]int32{}, int32(0)
	for line := range strings.Lines(list) {
		idOf[hash.String(strings.TrimRight(line, "\r\n"))] = id
		id++
	}
	keys := slices.Collect(maps.Keys(idOf))
	index, ids := hash.BuildIndex(keys), make([]int32, len(keys))
	for i, key := range keys {
		ids[i] = idOf[key]
	}
	return modelfile.Sections{Prefix + "list": []byte(list), Prefix + "ids.index": index, Prefix + "ids": modelfile.Bytes(ids)}
}

// Open returns the vocabulary in a model's sections.
func Open(s modelfile.Sections) (*Vocabulary, error) {
	r := &modelfile.Reader{Sections: s}
	v := &Vocabulary{list: string(modelfile.Array[byte](r, Prefix+"list", modelfile.AnyLength)), index: r.Index(Prefix + "ids.index")}
	if v.ids = modelfile.Array[int32](r, Prefix+"ids", v.index.Len()); r.Err != nil {
		return nil, r.Err
	}
	if len(v.ids) == 0 || slices.Min(v.ids) < 0 || int(slices.Max(v.ids)) >= v.Len() {
		return nil, errors.New("the vocabulary is empty, or has a piece twice")
	}
	for name, id := range map[string]*int32{"[UNK]": &v.Unknown, "[CLS]": &v.Start, "[SEP]": &v.Separator, "[MASK]": &v.Mask} {
		if *id = v.find(name); *id < 0 {
			return nil, fmt.Errorf("the vocabulary lacks %s", name)
		}
	}
	return v, nil
}

// Len is the number of pieces.
func (v *Vocabulary) Len() int { return len(v.ids) }

// List is what Compile was given.
func (v *Vocabulary) List() string { return v.list }

func (v *Vocabulary) find(piece string) int32 {
	if i := v.index.Find(hash.String(piece)); i >= 0 {
		return v.ids[i]
	}
	return -1
}

// Piece is a subword, and the byte of the text at which it starts.
type Piece struct {
	ID    int32
	Start int
}

// Append appends the pieces of text. A "[SEP]" in it is text like any other.
func (v *Vocabulary) Append(pieces []Piece, text string) []Piece {
	// word is folded, and starts has the source of each of its bytes.
	word, starts := make([]byte, 0, 64), make([]int, 0, 64)
	flush := func() { pieces, word, starts = v.appendWord(pieces, word, starts), word[:0], starts[:0] }
	add := func(r rune, at int) {
		alone := punctuation(r) || ideograph(r)
		if alone {
			flush()
		}
		for word = utf8.AppendRune(word, unicode.ToLower(r)); len(starts) < len(word); {
			starts = append(starts, at)
		}
		if alone {
			flush()
		}
	}
	for at, r := range text {
		switch {
		case r != '\t' && r != '\n' && r != '\r' && (r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)):
		case unicode.IsSpace(r):
			flush()
		case r < utf8.RuneSelf:
			add(r, at)
		default:
			for _, part := range norm.NFD.String(string(r)) {
				if !unicode.Is(unicode.Mn, part) {
					add(part, at)
				}
			}
		}
	}
	flush()
	return pieces
}

// appendWord takes the longest piece that fits, again and again.
func (v *Vocabulary) appendWord(pieces []Piece, word []byte, starts []int) []Piece {
	if utf8.RuneCount(word) > longestWord {
		return append(pieces, Piece{v.Unknown, starts[0]})
	}
	before, prefix := len(pieces), ""
	for at, end := 0, len(word); at < len(word); {
		if id := v.find(prefix + string(word[at:end])); id >= 0 {
			pieces, at, end, prefix = append(pieces, Piece{id, starts[at]}), end, len(word), continuation
			continue
		}
		_, size := utf8.DecodeLastRune(word[at:end])
		if end -= size; end == at {
			return append(pieces[:before], Piece{v.Unknown, starts[0]})
		}
	}
	return pieces
}

func punctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

var ideographs = [...][2]rune{{0x3400, 0x4dbf}, {0x4e00, 0x9fff}, {0xf900, 0xfaff}, {0x20000, 0x2a6df}, {0x2a700, 0x2ceaf}, {0x2f800, 0x2fa1f}}

func ideograph(r rune) bool {
	return r >= ideographs[0][0] && slices.ContainsFunc(ideographs[:], func(block [2]rune) bool { return block[0] <= r && r <= block[1] })
}
