package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"limeric/internal/format/fault"
)

const (
	// freeBytes of a body count against no budget, so that a short one always arrives. Its headers may be more.
	freeBytes = 32 << 10
	// leastPatience is the least time that a client has to get on with a request.
	leastPatience = 10 * time.Second
)

// read returns a request's body, which holds no place in the queue while it arrives.
func (s *Server) read(w http.ResponseWriter, r *http.Request, deadline time.Time) ([]byte, error) {
	tooLarge := refusal{
		http.StatusRequestEntityTooLarge, fault.TooLarge,
		fmt.Sprintf("the body is over the limit of %d bytes", s.MaxBody),
	}
	arriving := &steadyReader{r: r.Body, conn: http.NewResponseController(w), patience: s.patience, deadline: deadline}
	// Most clients send all of a body before they listen, and would get a broken pipe in place of the reason.
	discarding := func(reason error) ([]byte, error) {
		const beyondLimit = 256 << 20
		if arriving.n > 0 || !strings.EqualFold(r.Header.Get("Expect"), "100-continue") {
			_, _ = io.CopyN(io.Discard, arriving, s.MaxBody+beyondLimit) // The refusal follows in any case.
		}
		return nil, reason
	}
	if encoding := r.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return discarding(refusal{http.StatusUnsupportedMediaType, fault.Unsupported, "the body must not be compressed"})
	}
	if r.ContentLength > s.MaxBody {
		return discarding(tooLarge)
	}
	held := &heldReader{r: io.LimitReader(arriving, s.MaxBody+1), server: s}
	body, err := io.ReadAll(held)
	s.inTransit.Add(-held.charged)
	switch {
	case errors.Is(err, errBusy):
		return discarding(errBusy)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refusal{http.StatusRequestTimeout, "timeout", "the body stalled, or arrived too slowly"}
	case err != nil:
		return nil, refusal{http.StatusBadRequest, fault.Unreadable, "the body was cut short"}
	case int64(len(body)) > s.MaxBody:
		return discarding(tooLarge)
	}
	return body, nil
}

// steadyReader fails once a body has not grown by a sixteenth within the patience. So the more memory a
// client holds, the faster it has to send.
type steadyReader struct {
	r        io.Reader
	conn     *http.ResponseController
	patience time.Duration
	deadline time.Time
	// Once n bytes reach due, the patience starts anew.
	n, due int64
	err    error
}

func (s *steadyReader) Read(p []byte) (n int, _ error) {
	if s.err != nil { // After the body's end, a deadline would cancel the request.
		return 0, s.err
	}
	if s.n >= s.due {
		s.due = s.n + s.n/16 + 1
		// Only a writer with no connection refuses, and nothing stalls there.
		_ = s.conn.SetReadDeadline(time.Now().Add(min(s.patience, time.Until(s.deadline))))
	}
	n, s.err = s.r.Read(p)
	s.n += int64(n)
	return n, s.err
}

// heldReader adds what it reads to the server's bytes in transit, and fails with errBusy once those are too many.
type heldReader struct {
	r          io.Reader
	server     *Server
	n, charged int64
}

func (h *heldReader) Read(p []byte) (int, error) {
	n, err := h.r.Read(p)
	h.n += int64(n)
	if more, s := h.n-freeBytes-h.charged, h.server; more > 0 {
		if h.charged += more; s.inTransit.Add(more) > int64(s.Jobs+s.Queue)*s.MaxBody {
			return n, errBusy
		}
	}
	return n, err
}
