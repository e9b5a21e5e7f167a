package subword

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

const (
	wordPiecePrefix = "wordpiece/"
	continuation    = "##"
	// A word of more characters is unknown, as in BERT.
	longestWord = 100
)

// wordPiece is the tokeniser of an uncased BERT.
type wordPiece struct {
	index   hash.Index
	ids     []int32
	unknown int32
}

// CompileWordPiece returns the sections of a vocab.txt, which has a piece on each line.
func CompileWordPiece(list string) modelfile.Sections {
	idOf, id := map[uint64]int32{}, int32(0)
	for line := range strings.Lines(list) {
		idOf[hash.String(strings.TrimRight(line, "\r\n"))] = id
		id++
	}
	index, ids := table(idOf)
	return modelfile.Sections{wordPiecePrefix + "ids.index": index, wordPiecePrefix + "ids": modelfile.Bytes(ids)}
}

func openWordPiece(r *modelfile.Reader) (*Vocabulary, error) {
	w := &wordPiece{index: r.Index(wordPiecePrefix + "ids.index")}
	if w.ids = modelfile.Array[int32](r, wordPiecePrefix+"ids", w.index.Len()); r.Err != nil {
		return nil, r.Err
	}
	if len(w.ids) == 0 || slices.Min(w.ids) < 0 || int(slices.Max(w.ids)) >= len(w.ids) {
		return nil, errors.New("the vocabulary is empty, or has a piece twice")
	}
	v := &Vocabulary{size: len(w.ids), tokeniser: w}
	for name, id := range map[string]*int32{
		"[UNK]": &v.Unknown, "[CLS]": &v.Start, "[SEP]": &v.Separator, "[MASK]": &v.Mask,
	} {
		if *id = w.find(name); *id < 0 {
			return nil, fmt.Errorf("the vocabulary lacks %s", name)
		}
	}
	w.unknown = v.Unknown
	return v, nil
}

func (v *wordPiece) find(piece string) int32 {
	if i := v.index.Find(hash.String(piece)); i >= 0 {
		return v.ids[i]
	}
	return -1
}

func (v *wordPiece) split(pieces []Piece, text string) []Piece {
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
		case r != '\t' && r != '\n' && r != '\r' &&
			(r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)):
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
func (v *wordPiece) appendWord(pieces []Piece, word []byte, starts []int) []Piece {
	if utf8.RuneCount(word) > longestWord {
		return append(pieces, Piece{v.unknown, starts[0]})
	}
	before, prefix := len(pieces), ""
	for at, end := 0, len(word); at < len(word); {
		if id := v.find(prefix + string(word[at:end])); id >= 0 {
			pieces, at, end, prefix = append(pieces, Piece{id, starts[at]}), end, len(word), continuation
			continue
		}
		_, size := utf8.DecodeLastRune(word[at:end])
		if end -= size; end == at {
			return append(pieces[:before], Piece{v.unknown, starts[0]})
		}
	}
	return pieces
}

func punctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

var ideographs = [...][2]rune{
	{0x3400, 0x4dbf}, {0x4e00, 0x9fff}, {0xf900, 0xfaff}, {0x20000, 0x2a6df}, {0x2a700, 0x2ceaf}, {0x2f800, 0x2fa1f},
}

func ideograph(r rune) bool {
	return r >= ideographs[0][0] &&
		slices.ContainsFunc(ideographs[:], func(block [2]rune) bool { return block[0] <= r && r <= block[1] })
}
