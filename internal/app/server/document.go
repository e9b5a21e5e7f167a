package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"limeric/internal/app/jsonapi"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
)

// statusGone is what logs and metrics show for a client that left, as nginx's do.
const statusGone = 499

// refusal is a failure of the request, and not of its document.
type refusal struct {
	status  int
	code    fault.Code
	message string
}

func (r refusal) Error() string { return r.message }

var errBusy = refusal{http.StatusServiceUnavailable, "busy", "the server is busy: try again in a moment"}

func refuse(w http.ResponseWriter, r refusal) {
	if r == errBusy {
		w.Header().Set("Retry-After", "1")
	}
	send(w, r.status, jsonType, jsonl.EncodeError(&fault.Error{Code: r.code, Err: r}))
}

// document handles a route that takes a document.
func (s *Server) document(op jsonapi.Operation) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
		defer cancel()
		select {
		case s.places <- struct{}{}:
			defer func() { <-s.places }()
		default:
			s.discard(r)
			refuse(w, errBusy)
			return
		}
		var answer jsonapi.Answer
		body, err := s.read(r)
		if err == nil {
			answer, err = s.work(ctx, op, body)
		}

		refused, isRefusal := errors.AsType[refusal](err)
		failure, _ := errors.AsType[*fault.Error](err)
		switch {
		case err == nil:
			if answer.Foreign {
				w.Header().Set("Limeric-Warning", "not_english")
			}
			send(w, http.StatusOK, jsonType, answer.Line)
		case isRefusal:
			refuse(w, refused)
		case errors.Is(err, context.Canceled):
			w.WriteHeader(statusGone)
		case failure != nil && failure.Code == fault.TooLarge:
			send(w, http.StatusRequestEntityTooLarge, jsonType, answer.Line)
		case failure != nil && failure.Code != fault.Internal:
			send(w, http.StatusBadRequest, jsonType, answer.Line)
		default:
			send(w, http.StatusInternalServerError, jsonType, answer.Line)
		}
	}
}

func (s *Server) read(r *http.Request) ([]byte, error) {
	tooLarge := refusal{http.StatusRequestEntityTooLarge, fault.TooLarge, fmt.Sprintf("the body is over the limit of %d bytes", s.MaxBody)}
	if encoding := r.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		s.discard(r)
		return nil, refusal{http.StatusUnsupportedMediaType, fault.Unsupported, "the body must not be compressed"}
	}
	if r.ContentLength > s.MaxBody {
		s.discard(r)
		return nil, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, s.MaxBody+1))
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refusal{http.StatusRequestTimeout, "timeout", fmt.Sprintf("the body did not arrive within %v", s.Timeout)}
	case err != nil:
		return nil, refusal{http.StatusBadRequest, fault.Unreadable, "the body was cut short"}
	case int64(len(body)) > s.MaxBody:
		s.discard(r)
		return nil, tooLarge
	}
	return body, nil
}

// discard reads a body that is refused. Most clients send all of it before they listen,
// and would otherwise get a broken pipe in place of the reason.
func (s *Server) discard(r *http.Request) {
	const beyondLimit = 256 << 20
	if !strings.EqualFold(r.Header.Get("Expect"), "100-continue") {
		_, _ = io.CopyN(io.Discard, r.Body, s.MaxBody+beyondLimit) // The refusal follows in any case.
	}
}

// work waits for its turn, and answers.
func (s *Server) work(ctx context.Context, op jsonapi.Operation, body []byte) (jsonapi.Answer, error) {
	select {
	case s.workers <- struct{}{}:
		defer func() { <-s.workers }()
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return jsonapi.Answer{}, errBusy
		}
		return jsonapi.Answer{}, ctx.Err()
	}
	// Only a document that had most of the time to itself is to blame for running out of it.
	deadline, _ := ctx.Deadline()
	waitedLong := time.Until(deadline) < s.Timeout/2
	answer, err := s.answerer.Answer(ctx, op, body)
	switch {
	case !errors.Is(err, context.DeadlineExceeded):
		return answer, err
	case waitedLong:
		return jsonapi.Answer{}, errBusy
	}
	return jsonapi.Answer{}, refusal{http.StatusGatewayTimeout, "timeout", fmt.Sprintf("the document took more than %v", s.Timeout)}
}
