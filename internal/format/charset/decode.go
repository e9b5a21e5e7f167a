// Package charset turns the bytes of a file into UTF-8, and refuses a file that is not text.
package charset

import (
	"bufio"
	"cmp"
	"io"
	"slices"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"limeric/internal/format/fault"
)

// BOM is the byte-order mark.
const BOM = "\ufeff"

// wide has the encodings that do not contain ASCII. Of two marks that start alike, the longer is first.
var wide = []encoding.Encoding{utf32LE, utf32BE, utf16LE, utf16BE}

// Decode returns the stored bytes as UTF-8, unless they are not text. It calls guessed
// with the line from which the file is taken for Windows-1252.
func (e Encoding) Decode(path string, stored *bufio.Reader, guessed func(line int)) (io.Reader, error) {
	named := cmp.Or(takeBOM(stored), e.lookUp())
	document, head := startsAsDocument(stored), arrived(stored)
	switch found := unmarked(head); {
	case document:
		return nil, Refusal(path, head)
	case slices.Contains(wide, named):
	case found != "" && named != nil:
		return nil, fault.Errorf(0, "this is %s, not %s: leave out --encoding", found, cmp.Or(e, "UTF-8"))
	case found != "":
		named = found.lookUp()
	case isBinary(head):
		return nil, Refusal(path, head)
	case named == nil:
		return &unnamed{path: path, r: stored, guessed: guessed}, nil
	case named == unicode.UTF8: // Its decoder would hide the faults that source.CheckText names.
		return stored, nil
	}
	return named.NewDecoder().Reader(stored), nil
}

// takeBOM consumes a byte-order mark and returns its encoding, or nil.
func takeBOM(r *bufio.Reader) encoding.Encoding {
	for _, e := range append([]encoding.Encoding{unicode.UTF8}, wide...) {
		if mark, _ := e.NewEncoder().String(BOM); StartsWith(r, mark) { // Each can encode it.
			_, _ = r.Discard(len(mark)) // They are in the buffer.
			return e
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

// unmarked names the UTF-16 or UTF-32 of a file that has no byte-order mark, or is empty.
func unmarked(head []byte) Encoding {
	p := probe.NewUTF1632Probe()
	p.MinCharsForDetection, p.ExpectedRatio = 2, 0.6 // The defaults miss a short text with curly quotes.
	if p.Feed(head) != consts.FoundItProbingState {
		return ""
	}
	return Encoding(p.CharSetName())
}
