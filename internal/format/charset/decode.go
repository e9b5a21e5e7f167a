// Package charset turns the bytes of a file into UTF-8, and refuses a file that is not text.
package charset

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"limeric/internal/format/fault"
)

// BOM is the byte-order mark.
const BOM = "\ufeff"

// Decode returns the stored bytes as UTF-8, unless they are not text. It calls guessed
// with the line at which the file was taken for Windows-1252.
func (e Encoding) Decode(path string, stored *bufio.Reader, guessed func(line int)) (io.Reader, error) {
	if marked := takeBOM(stored); marked != nil {
		if marked == unicode.UTF8 && startsAsDocument(stored) {
			return nil, Refusal(path, arrived(stored))
		}
		return decoded(stored, marked), nil
	}
	document, named, head := startsAsDocument(stored), e.lookUp(), arrived(stored)
	if slices.Contains([]encoding.Encoding{utf16LE, utf16BE, utf32LE, utf32BE}, named) && !document {
		return decoded(stored, named), nil
	}
	if wide := bareUTF16(head); wide != nil {
		if named != nil {
			return nil, fault.Errorf(0, "this is UTF-16, not %s: leave out --encoding", e)
		}
		return decoded(stored, wide), nil
	}
	switch {
	case document || isBinary(head):
		return nil, Refusal(path, head)
	case named != nil:
		return decoded(stored, named), nil
	}
	return &guesser{r: stored, guessed: guessed}, nil
}

// byteOrderMarks has the longer of two that start alike first.
var byteOrderMarks = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{BOM, unicode.UTF8}, {"\xff\xfe\x00\x00", utf32LE}, {"\x00\x00\xfe\xff", utf32BE}, {"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE},
}

// takeBOM consumes a byte-order mark and returns its encoding, or nil.
func takeBOM(r *bufio.Reader) encoding.Encoding {
	for _, b := range byteOrderMarks {
		if StartsWith(r, b.mark) {
			_, _ = r.Discard(len(b.mark)) // They are in the buffer.
			return b.encoding
		}
	}
	return nil
}

// StartsWith waits for no byte after the first that differs.
func StartsWith(r *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if head, _ := r.Peek(n); string(head) != prefix[:n] { // The read that follows meets an error again.
			return false
		}
	}
	return true
}

// bareUTF16 knows English in UTF-16 with no mark: every other byte is zero.
func bareUTF16(head []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	pairs := len(head) / 2
	for side, found := range [...]encoding.Encoding{utf16BE, utf16LE} {
		if pairs > 1 && 2*zeros[side] > pairs && 32*zeros[1-side] <= pairs {
			if text, _ := found.NewDecoder().Bytes(head); 32*controls(text) <= pairs { // Bad units are replaced.
				return found
			}
		}
	}
	return nil
}

// decoded leaves UTF-8 as it is, so that CheckText finds its faults.
func decoded(r io.Reader, e encoding.Encoding) io.Reader {
	if e == unicode.UTF8 {
		return r
	}
	return e.NewDecoder().Reader(r)
}

// guesser decodes a file that does not tell its encoding. The first character outside
// ASCII decides, so only markup is read ahead, and it does not matter how the file arrives.
type guesser struct {
	r *bufio.Reader
	// guessed hears of the line at which the file was taken for Windows-1252.
	guessed func(line int)
	// head is the start of the file, which may declare an encoding.
	head   []byte
	breaks int
	// rest is nil until the decision.
	rest io.Reader
}

func (g *guesser) Read(p []byte) (int, error) {
	if g.rest != nil {
		return g.rest.Read(p)
	}
	if _, err := g.r.Peek(1); err != nil || len(p) == 0 {
		return 0, err
	}
	ascii, _ := g.r.Peek(min(g.r.Buffered(), len(p))) // They are in the buffer.
	if ascii = ascii[:asciiLen(ascii)]; len(ascii) == 0 {
		g.rest = g.decide()
		return g.rest.Read(p)
	}
	g.head = append(g.head, ascii[:min(len(ascii), maxDeclaration-len(g.head))]...)
	g.breaks += bytes.Count(ascii, []byte("\n"))
	return g.r.Read(p[:len(ascii)])
}

// decide trusts the bytes over a declaration, which editors leave as it was.
func (g *guesser) decide() io.Reader {
	if _, ok := peekRune(g.r); ok {
		return g.r
	}
	if isMarkup(g.head) { // A page's title may come before its declaration.
		ahead, _ := g.r.Peek(maxDeclaration - len(g.head)) // The read that follows meets an error again.
		g.head = append(g.head, ahead...)
	}
	if name := declared(g.head); name != "" && !strings.HasPrefix(strings.ToLower(string(name)), "utf") {
		return name.lookUp().NewDecoder().Reader(g.r)
	}
	g.guessed(g.breaks + 1)
	return &western{r: g.r}
}

func asciiLen(text []byte) int {
	for i, b := range text {
		if b >= utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}

// peekRune returns the next character of r, if that is UTF-8.
func peekRune(r *bufio.Reader) (char rune, ok bool) {
	head, err := r.Peek(1)
	for err == nil && !utf8.FullRune(head) {
		head, err = r.Peek(len(head) + 1)
	}
	char, size := utf8.DecodeRune(head)
	return char, char != utf8.RuneError || size > 1
}

// western decodes Windows-1252. A file that was pasted together may also have UTF-8, so
// the accents, punctuation and emoji of that are kept: nobody writes "Ã©" or "â€™".
// A byte that neither has is passed on for CheckText to refuse.
type western struct {
	r    *bufio.Reader
	done bytes.Buffer
}

func (w *western) Read(p []byte) (int, error) {
	for w.done.Len() == 0 || w.done.Len() < len(p) && w.r.Buffered() > 0 {
		head, err := w.r.Peek(1)
		if err != nil {
			return 0, err
		}
		b, size := head[0], 1
		if char, ok := peekRune(w.r); ok && (char <= 0xff || 0x2000 <= char && char <= 0x27bf || char >= 0x1f000 && char < 0x20000) {
			size, _ = w.done.WriteRune(char)
		} else if char = charmap.Windows1252.DecodeByte(b); char != utf8.RuneError {
			w.done.WriteRune(char)
		} else {
			w.done.WriteByte(b)
		}
		_, _ = w.r.Discard(size) // They are in the buffer.
	}
	return w.done.Read(p)
}
