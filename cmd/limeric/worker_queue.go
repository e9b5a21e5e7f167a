package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"limeric/internal/app/jsonapi"
)

type workerRequest struct {
	number    string
	operation jsonapi.Operation
	body      []byte
	ctx       context.Context
	cancel    context.CancelFunc
}

// requestQueue takes every request as it comes, so that a cancellation never waits behind the work that it cancels.
// The caller bounds what it sends ahead.
type requestQueue struct {
	mu      sync.Mutex
	changed *sync.Cond
	waiting []*workerRequest
	// unanswered also has the requests that are being worked on.
	unanswered map[string]*workerRequest
	ended      bool
}

func newRequestQueue() *requestQueue {
	q := &requestQueue{unanswered: map[string]*workerRequest{}}
	q.changed = sync.NewCond(&q.mu)
	return q
}

// read fills the queue until the input ends.
func (q *requestQueue) read(ctx context.Context, r io.Reader) error {
	defer q.end()
	for in := bufio.NewReaderSize(r, 64<<10); ; {
		line, err := in.ReadBytes('\n')
		if err != nil {
			return err
		}
		if numbers, ok := bytes.CutPrefix(line, []byte("cancel ")); ok {
			q.cancel(bytes.Fields(numbers))
			continue
		}
		parts := bytes.SplitN(line, []byte(" "), 3)
		if len(parts) < 3 {
			return errors.New("a request must be a number, an operation and a JSON object")
		}
		request := &workerRequest{number: string(parts[0]), operation: jsonapi.Operation(parts[1]), body: parts[2]}
		request.ctx, request.cancel = context.WithCancel(ctx)
		q.add(request)
	}
}

func (q *requestQueue) add(r *workerRequest) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting, q.unanswered[r.number] = append(q.waiting, r), r
	q.changed.Signal()
}

func (q *requestQueue) cancel(numbers [][]byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, number := range numbers {
		if r := q.unanswered[string(number)]; r != nil {
			r.cancel()
		}
	}
}

func (q *requestQueue) end() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ended = true
	q.changed.Broadcast()
}

// next waits for the oldest request, and is nil once the input has ended.
func (q *requestQueue) next() *workerRequest {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) == 0 && !q.ended {
		q.changed.Wait()
	}
	if q.ended {
		return nil
	}
	r := q.waiting[0]
	q.waiting[0], q.waiting = nil, q.waiting[1:]
	return r
}

// finish forgets an answered request, and reports whether others wait.
func (q *requestQueue) finish(r *workerRequest) (more bool) {
	r.cancel()
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.unanswered, r.number)
	return len(q.waiting) > 0
}
