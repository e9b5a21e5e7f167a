package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"limeric/internal/app/jsonapi"
	"limeric/internal/base/parallel"
)

// workerCommand is the process behind the Python package, which carries its own binary.
// The protocol is theirs alone, and python/limeric/_worker.py describes it.
type workerCommand struct {
	modelFlags
	Jobs int
}

// Run answers requests until its input ends.
func (c *workerCommand) Run(ctx context.Context, std *streams) error {
	if err := checkShared("", c.Jobs); err != nil {
		return err
	}
	s, err := c.service(c.Jobs)
	if err != nil {
		return err
	}
	answerer := &jsonapi.Answerer{Service: s}
	if _, err := io.WriteString(std.out, "\n"); err != nil {
		return err
	}
	// The end of the input means that the caller is gone, and waits for nothing.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	queue, out := newRequestQueue(), &answerWriter{w: bufio.NewWriterSize(std.out, 64<<10)}
	go func() { cancel(queue.read(ctx, std.in)) }()
	for range parallel.Jobs(c.Jobs) {
		go func() {
			for r := queue.next(); r != nil; r = queue.next() {
				answer := jsonapi.Answer{Line: []byte("{}\n")}
				if r.ctx.Err() == nil {
					// A failure is in the answer.
					answer, _ = answerer.Answer(r.ctx, r.operation, jsonapi.Request{Object: r.body})
				}
				between := " "
				if answer.Foreign {
					between = " foreign "
				}
				out.write(slices.Concat([]byte(r.number), []byte(between), answer.Line), queue.finish(r))
			}
		}()
	}
	<-ctx.Done()
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// answerWriter holds answers back for a moment while more are on their way, since waking
// Python for each would cost a batch of short texts much of its speed.
type answerWriter struct {
	mu sync.Mutex
	w  *bufio.Writer
	// due is set while a flush is scheduled.
	due bool
}

func (a *answerWriter) write(answer []byte, more bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	// A write fails only once the caller is gone, and then the input ends too.
	_, _ = a.w.Write(answer)
	if !more {
		_ = a.w.Flush()
	} else if !a.due {
		a.due = true
		time.AfterFunc(5*time.Millisecond, a.flush)
	}
}

func (a *answerWriter) flush() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.due = false
	_ = a.w.Flush()
}
