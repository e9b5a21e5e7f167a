package csv

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/format/source"
)

// line is one of a table. Its end is kept, since encoding/csv knows no lone CR, and turns
// each CRLF in a cell into LF.
type line struct{ text, end string }

// lines reads a table a line at a time, and holds those of one row.
type lines struct {
	scanner *bufio.Scanner
	// taken are those of the current row, and ahead were given back, the next one last.
	taken, ahead []line
	// number is that of the last line taken, and size the bytes of the current row.
	number, size int
}

func newLines(r io.Reader) *lines {
	s := bufio.NewScanner(source.LookAhead(r, limit.Line, func(part []byte) bool {
		return bytes.IndexByte(part, '\n') >= 0 || bytes.IndexByte(part, '\r') >= 0
	}))
	s.Buffer(nil, limit.Line.Max+len("\r\n"))
	searched := 0
	s.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		i := bytes.IndexAny(data[searched:], "\r\n")
		end := searched + i + 1
		switch {
		case i >= 0 && bytes.HasPrefix(data[end-1:], []byte("\r\n")):
			end++
		case !atEOF && (i < 0 || data[end-1] == '\r' && end == len(data)):
			searched = max(len(data)-1, 0)
			return 0, nil, nil
		case len(data) == 0:
			return 0, nil, nil
		case i < 0:
			end = len(data)
		}
		searched = 0
		return end, data[:end], nil
	})
	return &lines{scanner: s}
}

// take adds the next line to the current row.
func (l *lines) take() (next line, err error) {
	switch {
	case len(l.ahead) > 0:
		next, l.ahead = l.ahead[len(l.ahead)-1], l.ahead[:len(l.ahead)-1]
	case l.scanner.Scan() && !limit.Exceeded(l.scanner.Err()):
		raw := l.scanner.Text()
		text := strings.TrimRight(raw, "\r\n")
		if bare := strings.TrimRight(text, " "); strings.HasSuffix(bare, `"`) { // Spaces may follow a quoted cell.
			text = bare
		}
		next = line{text, raw[len(text):]}
	case errors.Is(l.scanner.Err(), bufio.ErrTooLong):
		return next, limit.Line.Check(limit.Line.Max + 1)
	case l.scanner.Err() != nil:
		return next, l.scanner.Err()
	default:
		return next, io.EOF
	}
	l.taken, l.number, l.size = append(l.taken, next), l.number+1, l.size+len(next.text)+len(next.end)
	return next, limit.Line.Check(l.size)
}

// giveBack keeps the first n lines in the current row, and leaves the others to be read again.
func (l *lines) giveBack(n int) {
	for _, back := range slices.Backward(l.taken[n:]) {
		l.ahead, l.number = append(l.ahead, back), l.number-1
	}
	l.taken = l.taken[:n]
}

// restore gives cells the line breaks that they have in the file.
func (l *lines) restore(cells []string) {
	ends := l.taken
	for i, cell := range cells {
		var b strings.Builder
		for part := range strings.Lines(cell) {
			text, broken := strings.CutSuffix(part, "\n")
			if b.WriteString(text); broken {
				b.WriteString(ends[0].end)
				ends = ends[1:]
			}
		}
		cells[i] = b.String()
	}
}
