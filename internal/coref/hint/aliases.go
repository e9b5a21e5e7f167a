package hint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// alias is its pieces: runs of letters and digits, and other characters one by one.
type alias struct {
	pieces []string
	hint   *mention.Hint
}

func wordCharacter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// nextPiece returns the first piece at or after byte i. It is empty at the end.
func nextPiece(text string, i int) doc.Span {
	start := len(text) - len(strings.TrimLeftFunc(text[i:], unicode.IsSpace))
	end := len(text) - len(strings.TrimLeftFunc(text[start:], wordCharacter))
	if end == start {
		_, size := utf8.DecodeRuneInString(text[start:])
		end += size
	}
	return doc.Span{Start: start, End: end}
}

// plain hides how accents and apostrophes are written.
func plain(piece string) string { return english.Normalize(norm.NFC.String(piece)) }

func piecesOf(text string) (pieces []string) {
	for p := nextPiece(text, 0); p.Len() > 0; p = nextPiece(text, p.End) {
		pieces = append(pieces, plain(text[p.Start:p.End]))
	}
	return pieces
}

// trie leads by pieces, in capitals, to the aliases that differ only in case.
type trie struct {
	next    map[string]*trie
	aliases []alias
}

func (t *trie) after(piece string) *trie { return t.next[strings.ToUpper(piece)] }

func (t *trie) add(a alias) {
	for _, piece := range a.pieces {
		if t.next == nil {
			t.next = map[string]*trie{}
		}
		if t.after(piece) == nil {
			t.next[strings.ToUpper(piece)] = new(trie)
		}
		t = t.after(piece)
	}
	t.aliases = append(t.aliases, a)
}

// owner returns the hint that has just this alias, or nil.
func (t *trie) owner(pieces []string) *mention.Hint {
	for _, piece := range pieces {
		if t = t.after(piece); t == nil {
			return nil
		}
	}
	if i := slices.IndexFunc(t.aliases, func(a alias) bool { return slices.Equal(a.pieces, pieces) }); i >= 0 {
		return t.aliases[i].hint
	}
	return nil
}

// match returns the end of the alias if the text has it at start, and how many of
// its pieces are in another case there. There a piece may gain capitals, but may
// lose none: "Will" is not "will".
func (a *alias) match(text string, start int) (end, recased int) {
	end = start
	for _, want := range a.pieces {
		p := nextPiece(text, end)
		got := plain(text[p.Start:p.End])
		if got != want {
			if !slices.EqualFunc([]rune(got), []rune(want), func(g, w rune) bool { return g == w || g == unicode.ToUpper(w) }) {
				return 0, 0
			}
			recased++
		}
		end = p.End
	}
	return end, recased
}

// longest returns the longest alias that the text has at start, and of equals the closest
// in case. Its Hint is nil where there is none.
func longest(tries []*trie, text string, start int) (best mention.Required) {
	least := 0
	for _, t := range tries {
		for p := nextPiece(text, start); p.Len() > 0; p = nextPiece(text, p.End) {
			if t = t.after(plain(text[p.Start:p.End])); t == nil {
				break
			}
			for _, a := range t.aliases {
				if end, recased := a.match(text, start); end > best.End || end > 0 && end == best.End && recased < least {
					best, least = mention.Required{Span: doc.Span{Start: start, End: end}, Hint: a.hint}, recased
				}
			}
		}
	}
	return best
}

// Aliases returns the occurrences of aliases within a part of any text, in reading order.
// Of those that overlap it takes the first.
func (f *Finder) Aliases(excerpt doc.Excerpt, within doc.Span) (found []mention.Required) {
	if len(f.aliases) == 0 {
		return nil
	}
	text := excerpt.Slice(within)
	for p := nextPiece(text, 0); p.Len() > 0; p = nextPiece(text, p.End) {
		best := longest(f.aliases, text, p.Start)
		if p.End = max(p.End, best.End); best.Hint != nil && !negated(text[p.End:]) {
			found = append(found, mention.Required{
				Span: doc.Span{Start: within.Start + p.Start, End: within.Start + p.End}, Hint: best.Hint,
			})
		}
	}
	return found
}

// negated tells that "Don" is not in "Don't".
func negated(rest string) bool {
	apostrophe := nextPiece(rest, 0)
	letter := nextPiece(rest, apostrophe.End)
	return english.Fold(rest[:letter.End]) == "'t"
}
