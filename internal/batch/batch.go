// Package batch works on many documents at once, and gives them back in order.
package batch

import (
	"context"
	"fmt"
	"iter"
	"runtime"

	"golang.org/x/sync/semaphore"

	"limeric/internal/doc"
)

// What may be read but not yet given back, for each job. The slack lets short
// documents pass a long one, and the bounds hold when the consumer is slow.
const (
	documentsPerJob = 64
	bytesPerJob     = 2 << 20
)

// Work changes a document in place.
type Work func(context.Context, *doc.Document) error

type task struct {
	doc    *doc.Document
	err    error
	weight int64
	done   chan struct{}
}

// Run applies work to the input's documents on jobs goroutines, or one for each
// core if jobs is zero. It yields each document with the error that work gave
// it, and each of the input's errors with no document, all in the input's order.
// A panic in work is that document's error.
//
// Once ctx is cancelled, Run stops and yields nothing more. It does not wait for
// the input, which may be blocked on a terminal.
func Run(ctx context.Context, input iter.Seq2[*doc.Document, error], jobs int, work Work) iter.Seq2[*doc.Document, error] {
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	return func(yield func(*doc.Document, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		limit := int64(jobs) * bytesPerJob
		q := &queue{limit: limit, room: semaphore.NewWeighted(limit), ordered: make(chan *task, jobs*documentsPerJob), todo: make(chan *task)}
		go q.fill(ctx, input)
		for range jobs {
			go q.serve(ctx, work)
		}
		for {
			t, ok := receive(ctx, q.ordered)
			if !ok {
				return
			}
			if receive(ctx, t.done); ctx.Err() != nil || !yield(t.doc, t.err) {
				return
			}
			q.room.Release(t.weight)
		}
	}
}

// queue carries each task to the consumer in order, and to a worker.
type queue struct {
	limit         int64
	room          *semaphore.Weighted
	ordered, todo chan *task
}

func (q *queue) fill(ctx context.Context, input iter.Seq2[*doc.Document, error]) {
	defer close(q.ordered)
	defer close(q.todo)
	err := Protect(func() error {
		for d, err := range input {
			if !q.add(ctx, d, err) {
				break
			}
		}
		return nil
	})
	if err != nil {
		q.add(ctx, nil, err)
	}
}

// add reports whether the batch goes on.
func (q *queue) add(ctx context.Context, d *doc.Document, err error) bool {
	t := &task{err: err, done: make(chan struct{})}
	if err != nil {
		close(t.done)
		return send(ctx, q.ordered, t)
	}
	// A document that is bigger than the queue has it to itself.
	t.doc, t.weight = d, min(int64(len(d.Text)+len(d.Context)), q.limit)
	return q.room.Acquire(ctx, t.weight) == nil && send(ctx, q.ordered, t) && send(ctx, q.todo, t)
}

func (q *queue) serve(ctx context.Context, work Work) {
	for {
		t, ok := receive(ctx, q.todo)
		if !ok {
			return
		}
		t.err = Protect(func() error { return work(ctx, t.doc) })
		close(t.done)
	}
}

// Protect calls f, and turns its panic into an error.
func Protect(f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("internal error: %v", p)
		}
	}()
	return f()
}

func send[T any](ctx context.Context, c chan<- T, v T) bool {
	select {
	case c <- v:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, c <-chan T) (v T, ok bool) {
	select {
	case v, ok = <-c:
	case <-ctx.Done():
	}
	return v, ok
}
