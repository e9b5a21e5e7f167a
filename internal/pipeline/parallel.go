package pipeline

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"limeric/internal/base/pace"
	"limeric/internal/base/parallel"
	"limeric/internal/doc"
)

// annotated annotates the batches, and yields their passages. It stops early once
// ctx is done.
func (b *Base) annotated(ctx context.Context, batches iter.Seq[[]passage]) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		for batch := range batches {
			// Each stage keeps its weights in the cache for a whole batch.
			b.annotate(ctx, batch)
			for _, p := range batch {
				if pace.Pause(ctx) != nil || !yield(p) {
					return
				}
			}
			if ctx.Err() != nil {
				return
			}
		}
	}
}

func (b *Base) annotate(ctx context.Context, batch []passage) {
	var sentences []*doc.Sentence
	for _, p := range batch {
		for _, s := range p.sentences {
			sentences = append(sentences, s.Sentence)
		}
	}
	annotated := b.Annotator.AnnotateAll(ctx, sentences)
	for _, p := range batch {
		annotated = annotated[copy(p.sentences, annotated):]
	}
	propose(ctx, batch)
}

// task is a batch on its way. A panic in making or annotating it is raised again
// where it is taken, so that it fails one document and not the process.
type task struct {
	batch    []passage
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
func (b *Base) annotatedAhead(ctx context.Context, batches iter.Seq[[]passage], jobs int) iter.Seq[passage] {
	return func(yield func(passage) bool) { b.annotateAhead(ctx, batches, min(jobs, runtime.NumCPU()), yield) }
}

// annotateAhead waits for its workers, which change the sentences, but not for the
// source of batches, which may be blocked on its input.
func (b *Base) annotateAhead(ctx context.Context, batches iter.Seq[[]passage], jobs int, yield func(passage) bool) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	ordered, todo := make(chan *task, 4*jobs), make(chan *task, 4*jobs)
	go func() {
		defer close(ordered)
		source := &task{done: make(chan struct{})}
		source.run(func() {
			for batch := range batches {
				if ctx.Err() != nil {
					return
				}
				if len(batch) == 0 {
					continue
				}
				t := (&task{batch: batch, done: make(chan struct{})})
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
				t.run(func() { b.annotate(ctx, t.batch) })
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
		for _, p := range t.batch {
			if ctx.Err() != nil || !yield(p) {
				return
			}
		}
	}
}
