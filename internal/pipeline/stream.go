package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"limeric/internal/coref/result"
	"limeric/internal/doc"
	"limeric/internal/text/segment"
)

// StreamOptions is a caller's choices for one stream. Its hints have no spans.
type StreamOptions struct {
	Options
	// ID, Context and ContextTurns are as a document's.
	ID, Context  string
	ContextTurns []doc.Turn
	// ReadAhead reads on a goroutine and annotates on Jobs more, so that the stream also
	// ends with ctx while its input is silent. The goroutine may outlive it by one Read.
	ReadAhead bool
	// Counter returns a function that counts the units before a byte of text.
	// With nil, records count bytes.
	Counter func(text string) func(offset int) int
}

// Stream resolves a text as it arrives, and yields the records of each passage once
// that has ended. Replaying them gives what Resolve does with OnePass, or with the same cast.
// An error is the last thing
// yielded; what was read before it has then been resolved, unless ctx is done.
func (m *Model) Stream(ctx context.Context, in io.Reader, opts StreamOptions) iter.Seq2[[]doc.Record, error] {
	return func(yield func([]doc.Record, error) bool) {
		if opts.Hints.HasSpans() {
			yield(nil, errors.New("hints: a stream takes aliases, but no spans"))
			return
		}
		d := &doc.Document{ID: opts.ID, Context: opts.Context, ContextTurns: opts.ContextTurns}
		r, err := m.newReader(ctx, d, opts.Options, nil)
		if err != nil {
			yield(nil, err)
			return
		}
		w := &backlog{in: in, counter: opts.Counter}
		passages := m.For(&m.Design).annotated(ctx, proposing(r.proposer, w.batches))
		if opts.ReadAhead {
			passages = m.For(&m.Design).annotatedAhead(ctx, proposing(r.proposer, w.batches), max(opts.Jobs, 1))
		}
		wanted := true
		err = r.read(ctx, passages, func(_ *passage, records []doc.Record) bool {
			wanted = len(records) == 0 || yield(records, nil)
			return wanted
		})
		if !wanted {
			return
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			yield(nil, err)
			return
		}
		if records := r.recorder.Close(); (len(records) == 0 || yield(records, nil)) && w.err != nil {
			yield(nil, w.err)
		}
	}
}

// backlog holds the text of a stream that is in no finished passage yet.
type backlog struct {
	in      io.Reader
	counter func(string) func(int) int
	err     error

	segmenter segment.Segmenter
	paragrapher
	// text starts at byte start of the stream, which has units before it.
	text         []byte
	start, units int
}

// batches yields after every read, even if with nothing, so that any input can be left.
func (w *backlog) batches(yield func([]passage) bool) {
	buffer := make([]byte, bytesPerBatch)
	for {
		n, err := w.in.Read(buffer)
		for chunk := range strings.SplitAfterSeq(string(buffer[:n]), string(segment.Pause)) {
			w.text = append(w.text, chunk...)
			w.accept(w.segmenter.Write(chunk))
			if end := w.start + len(w.text); strings.HasSuffix(chunk, string(segment.Pause)) {
				w.done = append(w.done, passage{span: doc.Span{Start: end - 1, End: end}})
			}
		}
		if err != nil {
			w.accept(w.segmenter.Flush())
		}
		if !yield(w.cut()) || err != nil {
			if !errors.Is(err, io.EOF) {
				w.err = err
			}
			return
		}
	}
}

func (w *backlog) accept(sentences []*doc.Sentence) {
	for _, s := range sentences {
		w.add(s)
	}
	if w.segmenter.Idle() {
		w.end()
	}
}

// cut returns the finished passages, and drops the text that nothing needs any more.
func (w *backlog) cut() []passage {
	end := w.start
	if w.segmenter.Idle() {
		end += len(w.text)
	} else if len(w.done) > 0 {
		end = w.done[len(w.done)-1].span.End
	}
	source := result.Passage{Excerpt: doc.Excerpt{Text: string(w.text[:end-w.start]), Start: w.start}, Transient: true}
	if w.counter != nil {
		count, start, units := w.counter(source.Text), w.start, w.units
		source.Count = func(offset int) int { return units + count(offset-start) }
		w.units = source.Count(end)
	}
	w.text, w.start = append(w.text[:0], w.text[end-w.start:]...), end
	batch := w.take(source)
	w.lines.Advance(source.Excerpt, end)
	return batch
}
