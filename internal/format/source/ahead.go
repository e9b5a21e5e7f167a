package source

import (
	"io"
	"strings"

	"limeric/internal/base/limit"
)

// LookAhead is for a reader that holds each line or value of r whole. Once one of those is long, the rest of
// it is passed on only if that is within the limit. ends is given all of r in order, a part at a time, and
// reports whether one ends in the part.
func LookAhead(r io.Reader, most *limit.Limit, ends func(part []byte) bool) io.Reader {
	return &lookAhead{r: r, most: most, ends: ends}
}

type lookAhead struct {
	r    io.Reader
	most *limit.Limit
	ends func([]byte) bool
	// open counts the bytes since the last part that had an end.
	open  int
	ahead strings.Reader
	// err comes after ahead.
	err error
}

func (l *lookAhead) Read(p []byte) (int, error) {
	if l.open > spoolBlock && l.err == nil {
		var rest Spool
		for part := make([]byte, bufferSize); l.open > 0 && l.err == nil; {
			spool(&rest, l.next(part))
		}
		if !limit.Exceeded(l.err) {
			l.ahead.Reset(rest.String())
		}
	}
	if l.ahead.Len() > 0 {
		return l.ahead.Read(p)
	}
	if l.ahead.Reset(""); l.err != nil {
		return 0, l.err
	}
	n := len(l.next(p[:min(len(p), bufferSize)]))
	return n, l.err
}

func (l *lookAhead) next(part []byte) []byte {
	var n int
	n, l.err = l.r.Read(part)
	if l.open += n; l.ends(part[:n]) {
		l.open = 0
	} else if l.err == nil {
		l.err = l.most.Check(l.open)
	}
	return part[:n]
}
