package window

import (
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/subword"
)

// The places of a token. A shape is a place times cases, plus the case of its word.
const (
	insideWord = iota
	startsWord
	startsSentence
	startsTurn
	places
)

// The cases.
const (
	lowerCase = iota
	capitalised
	capitals
	mixedCase
	cases
)

// Shapes is the number of shapes, which tell an uncased encoder what it cannot see.
const Shapes = places * cases

// longestWord is the most tokens that a word has. The rest of an address tells nothing.
const longestWord = 12

func (t Token) opensSentence() bool { return t.Shape/cases >= startsSentence }

// sentence turns one sentence after another into tokens.
type sentence struct {
	speaker string
	text    []byte
	// ends has the end of each word in text.
	ends, words []int
	pieces      []subword.Piece
	tokens      []Token
}

// read returns the tokens of s, and the first of each word, which last until the next
// call. The words of "cannot" share one.
func (r *sentence) read(v *subword.Vocabulary, s *doc.Sentence) (tokens []Token, words []int) {
	r.text, r.ends, r.words, r.tokens = r.text[:0], r.ends[:0], r.words[:0], r.tokens[:0]
	for i, w := range s.Words {
		form := english.Normalize(w.Form)
		if parts := english.NameParts(form); parts != nil {
			form = strings.Join(parts, " ")
		}
		// The encoder knows "don't" as it is written, whatever spaces a corpus has put in it.
		// To BPE, a word with no blank before it is the end of another.
		if i == 0 || w.Start > s.Words[i-1].End && english.Fold(form) != "n't" {
			r.text = append(r.text, ' ')
		}
		r.text = append(r.text, form...)
		r.ends = append(r.ends, len(r.text))
	}
	r.pieces = v.Append(r.pieces[:0], string(r.text))
	pieces, place := r.pieces, uint8(startsSentence)
	if s.Speaker != r.speaker {
		r.speaker, place = s.Speaker, startsTurn
	}
	for i, w := range s.Words {
		first, letters := len(r.tokens), caseOf(w.Form)
		for ; len(pieces) > 0 && pieces[0].Start < r.ends[i]; pieces = pieces[1:] {
			if len(r.tokens) < first+longestWord {
				r.tokens, place = append(r.tokens, Token{ID: pieces[0].ID, Shape: place*cases + letters}), insideWord
			}
		}
		if len(r.tokens) == 0 {
			r.tokens = append(r.tokens, Token{ID: v.Unknown, Shape: place * cases})
		}
		r.words, place = append(r.words, min(first, len(r.tokens)-1)), startsWord
	}
	return r.tokens, r.words
}

func caseOf(word string) uint8 {
	upper, lower := 0, 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	switch {
	case upper == 0:
		return lowerCase
	case upper == 1 && english.Capitalized(word):
		return capitalised
	case lower == 0:
		return capitals
	}
	return mixedCase
}
