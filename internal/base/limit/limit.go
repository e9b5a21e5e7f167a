// Package limit is the one table of the sizes at which an input is refused or cut.
//
// To add a limit, declare it in table.go, enforce it with Check or Reader, and run
// "go test ./internal/base/limit -update", which rewrites the table in docs/using/performance.md.
package limit

import (
	"errors"
	"fmt"
	"io"
	"strconv"
)

// MiB is a mebibyte.
const MiB = 1 << 20

// Bytes is the unit of a size.
const Bytes = "bytes"

// Limit is the most of something that is accepted.
type Limit struct {
	name string
	// Max is itself within the limit.
	Max  int
	unit string
	// covers is for the manual.
	covers string
	// subject and advice begin and end a refusal.
	subject, advice string
}

// table has every limit, in order of declaration.
var table []*Limit

func add(l Limit) *Limit {
	table = append(table, &l)
	return &l
}

// At returns the limit as a setting has moved it, for what its refusal is to call subject.
func (l *Limit) At(most int, subject string) *Limit {
	moved := *l
	moved.Max, moved.subject = most, subject
	return &moved
}

// String gives Max with its unit.
func (l *Limit) String() string {
	if l.unit == Bytes && l.Max%MiB == 0 {
		return grouped(l.Max/MiB) + " MiB"
	}
	return grouped(l.Max) + " " + l.unit
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// Check returns an error, for which Exceeded holds, where n is over the limit.
func (l *Limit) Check(n int) error {
	if n > l.Max {
		return refusal{l}
	}
	return nil
}

// Reader passes on up to Max bytes of r, and then fails as Check does if r has more.
func (l *Limit) Reader(r io.Reader) io.Reader { return &reader{r: r, limit: l} }

type reader struct {
	r     io.Reader
	limit *Limit
	n     int
}

func (r *reader) Read(p []byte) (int, error) {
	room := r.limit.Max - r.n
	if room < 0 {
		return 0, refusal{r.limit}
	}
	n, err := r.r.Read(p[:min(len(p), room+1)])
	if r.n += n; n > room {
		return room, refusal{r.limit}
	}
	return n, err
}

type refusal struct{ limit *Limit }

func (r refusal) Error() string {
	message := fmt.Sprintf("%s is over the limit of %v", r.limit.subject, r.limit)
	if r.limit.advice != "" {
		message += ": " + r.limit.advice
	}
	return message
}

// Exceeded reports whether err, or a cause of it, is the refusal of some limit.
func Exceeded(err error) bool { return errors.As(err, new(refusal)) }
