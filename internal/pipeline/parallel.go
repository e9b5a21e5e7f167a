package pipeline

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"limeric/internal/base/pace"
	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// annotated annotates the batches, and yields them. It stops early once ctx is done.
func (b *Base) annotated(ctx context.Context, batches iter.Seq[[]passage]) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for passages := range batches {
			if done := b.annotate(ctx, passages); pace.Pause(ctx) != nil || !yield(done) || ctx.Err() != nil {
				return
			}
		}
	}
}

// batch is annotated passages. Each stage takes a whole batch, and so keeps its weights and its code
// in the processor's cache.
type batch struct {
	passages []passage
	// room has their tokens. Whoever reads them last may put it back in rooms.
	room *annotate.Room
}

var rooms = sync.Pool{New: func() any { return new(annotate.Room) }}

func (b *Base) annotate(ctx context.Context, passages []passage) batch {
	var sentences []*doc.Sentence
	for _, p := range passages {
		for _, s := range p.sentences {
			sentences = append(sentences, s.Sentence)
		}
	}
	room := rooms.Get().(*annotate.Room)
	annotated := b.Annotator.AnnotateIn(ctx, room, sentences)
	for _, p := range passages {
		annotated = annotated[copy(p.sentences, annotated):]
	}
	propose(ctx, passages)
	return batch{passages, room}
}

// task is a batch on its way. A panic in making or annotating it is raised again
// where it is taken, so that it fails one document and not the process.
type task struct {
	batch
	done     chan struct{}
	panicked any
}

func (t *task) run(work func()) {
	defer close(t.done)
	defer func() { t.panicked = recover() }()
	work()
}

// annotatedAhead is annotated on up to that many cores. A sentence's layers depend on that sentence
// alone, and its vectors on its window, so this is the part of one document that cores can share.
func (b *Base) annotatedAhead(ctx context.Context, batches iter.Seq[[]passage], jobs int) iter.Seq[batch] {
	return func(yield func(batch) bool) { b.annotateAhead(ctx, batches, min(jobs, runtime.NumCPU()), yield) }
}

// annotateAhead waits for its workers, which change the sentences, but not for the
// source of batches, which may be blocked on its input.
func (b *Base) annotateAhead(ctx context.Context, batches iter.Seq[[]passage], jobs int, yield func(batch) bool) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	ordered, todo := make(chan *task, 2*jobs), make(chan *task, 2*jobs)
	go func() {
		defer close(ordered)
		source := &task{done: make(chan struct{})}
		source.run(func() {
			for passages := range batches {
				if ctx.Err() != nil {
					return
				}
				if len(passages) == 0 {
					continue
				}
				t := &task{batch: batch{passages: passages}, done: make(chan struct{})}
				if !parallel.Send(ctx, todo, t) || !parallel.Send(ctx, ordered, t) {
					return
				}
			}
		})
		parallel.Send(ctx, ordered, source)
	}()
	for range jobs {
		workers.Go(func() {
			for t, ok := parallel.Receive(ctx, todo); ok; t, ok = parallel.Receive(ctx, todo) {
				t.run(func() { t.batch = b.annotate(ctx, t.passages) })
			}
		})
	}
	for t, ok := parallel.Receive(ctx, ordered); ok; t, ok = parallel.Receive(ctx, ordered) {
		if parallel.Receive(ctx, t.done); ctx.Err() != nil {
			return
		}
		if t.panicked != nil {
			panic(t.panicked)
		}
		if len(t.passages) > 0 && !yield(t.batch) { // The source's task has none.
			return
		}
	}
}
