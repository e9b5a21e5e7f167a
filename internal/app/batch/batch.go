// Package batch works on many documents at once and gives them back in order,
// and keeps the finished part of an output so that a later run can go on with it.
package batch

import (
	"context"
	"fmt"
	"iter"
	"runtime"

	"golang.org/x/sync/semaphore"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
)

// What may be read but not yet given back, for each job. The slack lets short
// documents pass a long one, and the bounds hold when the consumer is slow.
const (
	tasksPerJob = 64
	bytesPerJob = 4 << 20
)

// Work changes a document in place.
type Work func(context.Context, *doc.Document) error

// Task is a document's share of a batch.
type Task interface {
	// Size is about the bytes of text that it holds.
	Size() int
	// Do works on it, and keeps the result.
	Do(context.Context)
}

// Run does the tasks on jobs goroutines, or one for each core if jobs is zero,
// and yields them in the input's order. A task that is bigger than all the jobs' share of bytes runs alone.
//
// Once ctx is cancelled, Run stops and yields nothing more. It does not wait for
// the input, which may be blocked on a terminal.
func Run[T Task](ctx context.Context, input iter.Seq[T], jobs int) iter.Seq[T] {
	jobs = parallel.Jobs(jobs)
	type entry struct {
		task   T
		weight int64
		done   chan struct{}
	}
	return func(yield func(T) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		whole := int64(jobs) * bytesPerJob
		room := semaphore.NewWeighted(whole)
		// With todo buffered, a worker need not wait for the reader to be scheduled.
		ordered, todo := make(chan entry, jobs*tasksPerJob), make(chan entry, jobs*tasksPerJob)
		go func() {
			defer close(ordered)
			defer close(todo)
			for task := range input {
				e := entry{task, min(int64(task.Size()), whole), make(chan struct{})}
				if room.Acquire(ctx, e.weight) != nil || !parallel.Send(ctx, ordered, e) || !parallel.Send(ctx, todo, e) {
					return
				}
			}
		}()
		for range jobs {
			go func() {
				for e, ok := parallel.Receive(ctx, todo); ok && ctx.Err() == nil; e, ok = parallel.Receive(ctx, todo) {
					e.task.Do(ctx)
					close(e.done)
					// The consumer would otherwise wait for a core until a worker is preempted.
					runtime.Gosched()
				}
			}()
		}
		for e, ok := parallel.Receive(ctx, ordered); ok; e, ok = parallel.Receive(ctx, ordered) {
			weight := e.weight
			if parallel.Receive(ctx, e.done); ctx.Err() != nil || !yield(e.task) {
				return
			}
			if weight == whole { // The next takes this one's memory, and not more.
				runtime.GC()
			}
			room.Release(weight)
		}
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
