package charset

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"limeric/internal/format/fault"
)

// unnamed reads a file that has no byte-order mark and no --encoding. ASCII is the same in
// every candidate, so it passes as it arrives, and the first other character decides.
type unnamed struct {
	path    string
	r       *bufio.Reader
	guessed func(line int)
	// head is the start of the file, which may declare an encoding, and last is the latest byte.
	head   []byte
	last   byte
	breaks int
	// rest and err are nil until the decision.
	rest io.Reader
	err  error
}

func (u *unnamed) Read(p []byte) (int, error) {
	if u.err != nil {
		return 0, u.err
	} else if u.rest != nil {
		return u.rest.Read(p)
	}
	if _, err := u.r.Peek(1); err != nil || len(p) == 0 {
		return 0, err
	}
	ascii, _ := u.r.Peek(min(u.r.Buffered(), len(p))) // They are in the buffer.
	if end := slices.IndexFunc(ascii, isHigh); end == 0 {
		u.rest, u.err = u.decide()
		return u.Read(p)
	} else if end > 0 {
		ascii = ascii[:end]
	}
	u.head = append(u.head, ascii[:min(len(ascii), SniffSize-len(u.head))]...)
	u.last, u.breaks = ascii[len(ascii)-1], u.breaks+bytes.Count(ascii, []byte("\n"))
	return u.r.Read(p[:len(ascii)])
}

func isHigh(b byte) bool { return b >= utf8.RuneSelf }

// decide trusts the bytes over a declaration, which editors leave as it was.
func (u *unnamed) decide() (io.Reader, error) {
	next, err := u.r.Peek(1)
	for err == nil && !utf8.FullRune(next) {
		next, err = u.r.Peek(len(next) + 1)
	}
	if utf8.Valid(next) {
		return u.r, nil
	}
	next, _ = u.r.Peek(SniffSize) // The read that follows meets an error again.
	if e := declared(append(u.head, next[:min(len(next), SniffSize-len(u.head))]...)); e != nil {
		return e.NewDecoder().Reader(u.r), nil
	}
	if !fitsWindows1252(append([]byte{u.last}, next...)) {
		return nil, &fault.Error{Code: fault.Malformed, Path: u.path, ID: u.path, Line: u.breaks + 1, Err: errUnknown}
	}
	u.guessed(u.breaks + 1)
	return charmap.Windows1252.NewDecoder().Reader(u.r), nil
}

var errUnknown = errors.New("this is not UTF-8, and does not look like Windows-1252: " +
	"name its encoding with --encoding, such as macintosh, cp850 or windows-1252")

// garbled matches what English never has, but another encoding gives when it is read as
// Windows-1252: an accented capital for a quotation mark or a dash, or a sign for a letter.
var garbled = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x{FFFD}|\p{Ll}[À-ÖØ-ÞŽŠŸŒ‚]|\pLÕ\p{Ll}|[\d,.!?][ÐÑÓÕ](?:\PL|\z)|\s[ÐÑ]\s|` +
		`[ÒÔ]\p{Lu}\p{Ll}|\pL[‡ˆ‰‹›†ƒ„¡¢£¤]\p{Ll}|Ã[¡-¿]|â€`)
})

// fitsWindows1252 lets one character in eight be odd, as in a name.
func fitsWindows1252(sample []byte) bool {
	text, _ := charmap.Windows1252.NewDecoder().Bytes(sample) // A byte that it lacks becomes U+FFFD.
	odd := len(garbled().FindAllIndex(text, -1))
	return 8*odd <= len(sample)-len(slices.DeleteFunc(sample, isHigh))
}
