package align

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/doc"
)

// textMap leads from the response's text to the key's. Its pieces are in order
// on both sides, and hold no space.
type textMap []piece

type piece struct{ from, to doc.Span }

// span returns what s selects in the key, less any space at its ends. A span
// without characters lands after the character that precedes it.
func (m textMap) span(s doc.Span) doc.Span {
	first := sort.Search(len(m), func(i int) bool { return m[i].from.End > s.Start })
	end := sort.Search(len(m), func(i int) bool { return m[i].from.Start >= s.End })
	if first >= end || s.Len() == 0 {
		if first == 0 {
			return doc.Span{}
		}
		return doc.Span{Start: m[first-1].to.End, End: m[first-1].to.End}
	}
	head, tail := m[first], m[end-1]
	mapped := doc.Span{Start: head.to.Start, End: tail.to.End}
	if head.from.Len() == head.to.Len() {
		mapped.Start += max(0, s.Start-head.from.Start)
	}
	if tail.from.Len() == tail.to.Len() {
		mapped.End -= max(0, tail.from.End-s.End)
	}
	return mapped
}

// spellings are the ways in which corpora write one character. A longer way
// comes before any that it starts with.
var spellings = [][]string{
	{"-LRB-", "("}, {"-RRB-", ")"},
	{"-LSB-", "["}, {"-RSB-", "]"},
	{"-LCB-", "{"}, {"-RCB-", "}"},
	{"-LAB-", "<"}, {"-RAB-", ">"},
	{"``", "''", `"`, "“", "”"},
	{"`", "'", "‘", "’"},
	{"--", "-", "–", "—"},
	{"...", "…"},
	{"/.", "."}, {"/?", "?"}, {"/-", "-"},
	{`\/`, "/"}, {`\*`, "*"},
}

// byCharacters aligns two texts that differ only in spacing, in spellings and
// in Unicode normalisation.
func byCharacters(response, key string) (textMap, error) {
	var m textMap
	for i, j := 0, 0; ; {
		r, k := i+leadingSpace(response[i:]), j+leadingSpace(key[j:])
		if r == len(response) && k == len(key) {
			return m, nil
		}
		inResponse, inKey := sameStart(response[r:], key[k:])
		switch {
		case inResponse > 0:
			i, j = r+inResponse, k+inKey
			m = append(m, piece{doc.Span{Start: r, End: i}, doc.Span{Start: k, End: j}})
		// Formats with columns write a space within a word as an underscore.
		case k > j && strings.HasPrefix(response[r:], "_"):
			i, j = r+1, k
		case r > i && strings.HasPrefix(key[k:], "_"):
			i, j = r, k+1
		default:
			return nil, fmt.Errorf("the texts differ at character %d of the key: the key has %s and the response has %s",
				utf8.RuneCountInString(key[:k]), excerpt(key, k), excerpt(response, r))
		}
	}
}

// sameStart returns the lengths of a first piece that a and b share, or zeros.
func sameStart(a, b string) (inA, inB int) {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] && isPlain(a[n]) {
		n++
	}
	if n > 0 && (isMark(a[n:]) || isMark(b[n:])) {
		n-- // The last letter belongs with its accent.
	}
	if n > 0 {
		return n, n
	}
	if a == "" || b == "" {
		return 0, 0
	}
	// A run of dashes or quotes may be cut anywhere, so equal characters go
	// first where the runs are equal.
	inA, inB = norm.NFC.NextBoundaryInString(a, true), norm.NFC.NextBoundaryInString(b, true)
	equal := a[:inA] == b[:inB] || norm.NFC.String(a[:inA]) == norm.NFC.String(b[:inB])
	if !equal || runLength(a) != runLength(b) {
		for _, ways := range spellings {
			if x, y := spelled(a, ways), spelled(b, ways); x > 0 && y > 0 {
				return x, y
			}
		}
	}
	if equal {
		return inA, inB
	}
	// A tokeniser may have parted a character from its accent.
	if _, size := utf8.DecodeRuneInString(a); strings.HasPrefix(b, a[:size]) {
		return size, size
	}
	return 0, 0
}

// spelled returns the length of the first of the ways that s starts with, or 0.
func spelled(s string, ways []string) int {
	for _, way := range ways {
		if strings.HasPrefix(s, way) {
			return len(way)
		}
	}
	return 0
}

// runLength counts the dashes or the straight quotes that s starts with, up to a
// few, whatever space parts them.
func runLength(s string) int {
	n := 0
	for mark := s[0]; n < 3 && s != "" && s[0] == mark && strings.IndexByte("-'`", mark) >= 0; n++ {
		s = s[1+leadingSpace(s[1:]):]
	}
	return n
}

func isPlain(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

func isMark(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return r >= utf8.RuneSelf && unicode.IsMark(r)
}

// isSpace includes the invisible characters that tokenisers drop.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
}

func leadingSpace(s string) int { return len(s) - len(strings.TrimLeftFunc(s, isSpace)) }

// excerpt quotes the text around a position, from the start of its word.
func excerpt(text string, at int) string {
	if at == len(text) {
		return "ended"
	}
	const before, after = 12, 24
	start, end := max(0, at-before), min(len(text), at+after)
	if i := strings.LastIndexAny(text[start:at], " \n\t"); i >= 0 {
		start += i + 1
	}
	return fmt.Sprintf("%q", strings.Join(strings.Fields(strings.ToValidUTF8(text[start:end], "")), " "))
}
