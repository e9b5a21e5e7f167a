package subword

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

const (
	bpePrefix  = "bpe/"
	bpeSection = bpePrefix + "vocabulary"
	// longestRun is the most bytes that are merged at once, since merging is quadratic.
	longestRun = 512
)

// bpe is byte-level byte pair encoding (Radford et al. 2019), as RoBERTa has it.
type bpe struct {
	// bytes has the piece of each byte.
	bytes []int32
	// pairs finds a pair's place in ranks, and merged has the piece that each rank makes.
	pairs         hash.Index
	ranks, merged []int32
}

type bpeHeader struct {
	Special
	Size int `json:"size"`
}

func pairKey(left, right int32) uint64 { return hash.Join(hash.Join(1, uint64(left)), uint64(right)) }

// CompileBPE returns the sections of a vocab.json and a merges.txt.
func CompileBPE(vocabulary []byte, merges string) (modelfile.Sections, error) {
	var ids map[string]int32
	if err := json.Unmarshal(vocabulary, &ids); err != nil {
		return nil, fmt.Errorf("vocab.json: %w", err)
	}
	var err error
	find := func(piece string) int32 {
		id, ok := ids[piece]
		if !ok && err == nil {
			err = fmt.Errorf("vocab.json lacks the piece %q", piece)
		}
		return id
	}
	header := bpeHeader{Special{find("<unk>"), find("<s>"), find("</s>"), find("<mask>")}, len(ids)}
	var bytes, merged []int32
	for _, r := range ByteAlphabet() {
		bytes = append(bytes, find(string(r)))
	}
	rankOf := map[uint64]int32{}
	for line := range strings.Lines(merges) {
		if pair := strings.Fields(line); len(pair) == 2 && pair[0] != "#version:" {
			rankOf[pairKey(find(pair[0]), find(pair[1]))] = int32(len(merged))
			merged = append(merged, find(pair[0]+pair[1]))
		}
	}
	index, ranks := table(rankOf)
	s := modelfile.Sections{
		bpePrefix + "bytes": modelfile.Bytes(bytes), bpePrefix + "merged": modelfile.Bytes(merged),
		bpePrefix + "ranks": modelfile.Bytes(ranks), bpePrefix + "ranks.index": index,
	}
	s.SetJSON(bpeSection, header)
	return s, err
}

// ByteAlphabet is the character by which vocab.json spells each byte: itself where it is
// visible in Latin-1, and otherwise the next one from U+0100.
func ByteAlphabet() (alphabet [256]rune) {
	next := rune(len(alphabet))
	for b := range alphabet {
		if alphabet[b] = rune(b); b <= ' ' || 0x7f <= b && b <= 0xa0 || b == 0xad {
			alphabet[b] = next
			next++
		}
	}
	return alphabet
}

func openBPE(r *modelfile.Reader) (*Vocabulary, error) {
	var h bpeHeader
	r.JSON(bpeSection, &h)
	b := &bpe{
		bytes:  modelfile.Array[int32](r, bpePrefix+"bytes", 256),
		merged: modelfile.Array[int32](r, bpePrefix+"merged", modelfile.AnyLength),
		pairs:  r.Index(bpePrefix + "ranks.index"),
	}
	b.ranks = modelfile.Array[int32](r, bpePrefix+"ranks", b.pairs.Len())
	outside := func(limit int, values ...int32) bool {
		return slices.ContainsFunc(values, func(v int32) bool { return v < 0 || int(v) >= limit })
	}
	if outside(h.Size, h.Unknown, h.Start, h.Separator, h.Mask) || outside(h.Size, b.bytes...) ||
		outside(h.Size, b.merged...) || outside(len(b.merged), b.ranks...) {
		r.Fail(bpeSection, "it refers to a piece or a merge that it lacks")
	}
	if r.Err != nil {
		return nil, r.Err
	}
	return &Vocabulary{h.Special, h.Size, b}, nil
}

func (b *bpe) split(pieces []Piece, text string) []Piece {
	for at := 0; at < len(text); {
		first, end := len(pieces), at+runLength(text[at:min(len(text), at+longestRun)])
		for ; at < end; at++ {
			pieces = append(pieces, Piece{b.bytes[text[at]], at})
		}
		pieces = pieces[:first+len(b.merge(pieces[first:]))]
	}
	return pieces
}

// merge joins the pair with the lowest rank, the leftmost of equals, until none has one.
func (b *bpe) merge(pieces []Piece) []Piece {
	none := int32(len(b.merged))
	rank := func(i int) int32 {
		if i+1 < len(pieces) {
			if at := b.pairs.Find(pairKey(pieces[i].ID, pieces[i+1].ID)); at >= 0 {
				return b.ranks[at]
			}
		}
		return none
	}
	ranks := make([]int32, 0, 32)
	for i := range pieces {
		ranks = append(ranks, rank(i))
	}
	for best := slices.Min(ranks); best != none; best = slices.Min(ranks) {
		i := slices.Index(ranks, best)
		pieces[i].ID = b.merged[best]
		pieces, ranks = slices.Delete(pieces, i+1, i+2), slices.Delete(ranks, i+1, i+2)
		if ranks[i] = rank(i); i > 0 {
			ranks[i-1] = rank(i - 1)
		}
	}
	return pieces
}

// The classes of character that no piece mixes.
const (
	letter = iota
	number
	space
	symbol
)

func classOf(r rune) int {
	switch {
	case unicode.IsLetter(r):
		return letter
	case unicode.IsNumber(r):
		return number
	case unicode.IsSpace(r):
		return space
	}
	return symbol
}

// runLength is the length of the first part of text within which pieces may merge: a clitic, or
// characters of one class with the blank before them.
func runLength(text string) int {
	for _, clitic := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if strings.HasPrefix(text, clitic) {
			return len(clitic)
		}
	}
	start := 0
	if text[0] == ' ' && len(text) > 1 {
		start = 1
	}
	first, _ := utf8.DecodeRuneInString(text[start:])
	class := classOf(first)
	length := strings.IndexFunc(text[start:], func(r rune) bool { return classOf(r) != class })
	if length < 0 {
		return len(text)
	}
	end := start + length
	if _, last := utf8.DecodeLastRuneInString(text[:end]); class == space && end > last {
		return end - last // The last of several spaces goes with what follows.
	}
	return end
}
