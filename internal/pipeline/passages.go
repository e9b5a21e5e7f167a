package pipeline

import (
	"context"
	"iter"
	"slices"

	"limeric/internal/coref/result"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
	"limeric/internal/text/segment"
)

const (
	// MaxPassage is the most sentences that are resolved at once.
	MaxPassage = 48
	// bytesPerBatch is about how much text a core annotates at a time.
	bytesPerBatch = 4096
)

// passage is a paragraph, or part of a long one, with the text that it is in. In a
// stream, one with no sentences is a caller's flush.
type passage struct {
	source result.Passage
	span   doc.Span
	// line is the number of the line on which it starts.
	line      int
	sentences []annotate.Sentence
	propose   Propose
}

// paragrapher gathers sentences into passages, and those into batches.
type paragrapher struct {
	open  passage
	done  []passage
	bytes int
	lines doc.LineCounter
}

func (p *paragrapher) add(s *doc.Sentence) {
	if s.NewParagraph {
		p.end()
	}
	if len(p.open.sentences) == 0 {
		p.open.span.Start = s.Words[0].Start
	}
	p.open.span.End = s.Words[len(s.Words)-1].End
	if p.open.sentences = append(p.open.sentences, annotate.Sentence{Sentence: s}); len(p.open.sentences) == MaxPassage {
		p.end()
	}
}

func (p *paragrapher) end() {
	if len(p.open.sentences) > 0 {
		p.done, p.bytes, p.open = append(p.done, p.open), p.bytes+p.open.span.Len(), passage{}
	}
}

// take returns the passages that have ended, which are in source.
func (p *paragrapher) take(source result.Passage) []passage {
	batch := p.done
	for i := range batch {
		if batch[i].source = source; source.Text != "" { // Training has only sentences.
			batch[i].line = p.lines.Advance(source.Excerpt, batch[i].span.Start)
		}
	}
	p.done, p.bytes = nil, 0
	return batch
}

// batches yields the passages of a text that is all at hand, about size bytes at a time.
func batches(source result.Passage, sentences iter.Seq[*doc.Sentence], size int) iter.Seq[[]passage] {
	return func(yield func([]passage) bool) {
		var p paragrapher
		for s := range sentences {
			if p.add(s); p.bytes >= size && !yield(p.take(source)) {
				return
			}
		}
		p.end()
		yield(p.take(source))
	}
}

// Sentences yields the document's own sentences, or else those of its text.
func Sentences(d *doc.Document) iter.Seq[*doc.Sentence] {
	if d.Sentences != nil {
		return slices.Values(d.Sentences)
	}
	return segment.Sentences(d.Text, d.Turns)
}

// Passages annotates sentences, and yields them a paragraph at a time, or part of
// a long one. It stops early once ctx is done.
func (b *Base) Passages(ctx context.Context, sentences iter.Seq[*doc.Sentence]) iter.Seq[[]annotate.Sentence] {
	return b.Proposed(ctx, Trees{}, sentences)
}

// Proposed is Passages, with what a proposer adds to them.
func (b *Base) Proposed(
	ctx context.Context, proposer DocumentProposer, sentences iter.Seq[*doc.Sentence],
) iter.Seq[[]annotate.Sentence] {
	return func(yield func([]annotate.Sentence) bool) {
		for done := range b.annotated(ctx, proposing(proposer, batches(result.Passage{}, sentences, bytesPerBatch))) {
			for _, p := range done.passages {
				if ctx.Err() != nil || !yield(p.sentences) {
					return
				}
			}
		}
	}
}
