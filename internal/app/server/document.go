package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"limeric/internal/app/jsonapi"
	"limeric/internal/base/pace"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
)

// statusGone is what logs and metrics show for a client that left, as nginx's do.
const statusGone = 499

const warningHeader = "Limeric-Warning"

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

// document handles a route that takes a document, and answers in that media type.
func (s *Server) document(op jsonapi.Operation, mediaType string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer, err := s.answer(w, r, op)
		// A client may be slow to take its answer, too.
		s.inTransit.Add(int64(len(answer.Line)))
		defer s.inTransit.Add(-int64(len(answer.Line)))

		refused, isRefusal := errors.AsType[refusal](err)
		failure, _ := errors.AsType[*fault.Error](err)
		switch {
		case err == nil:
			if answer.Foreign {
				w.Header().Add(warningHeader, "not_english")
			}
			if answer.Guessed {
				w.Header().Add(warningHeader, "guessed")
			}
			send(w, http.StatusOK, mediaType, answer.Line)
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

// answer reads a request, and works on it in the slices that it is given.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, op jsonapi.Operation) (answer jsonapi.Answer, _ error) {
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	deadline, _ := ctx.Deadline()
	body, err := s.read(w, r, deadline)
	if err != nil {
		return answer, err
	}
	used, err := s.scheduler.run(ctx, len(body), func(j *job) error {
		defer s.follow(r, j)()
		request, err := requestIn(body, r.Header.Get("Content-Type"))
		if err == nil {
			answer, err = s.answerer.Answer(pace.With(j.ctx, j), op, request)
		}
		return err
	})
	switch {
	case !errors.Is(err, context.DeadlineExceeded):
		return answer, err
	case used < s.Timeout/2: // Only a document that had most of the time is to blame for running out of it.
		return answer, errBusy
	}
	message := fmt.Sprintf("the document took more than %v", s.Timeout)
	return answer, refusal{http.StatusGatewayTimeout, "timeout", message}
}
