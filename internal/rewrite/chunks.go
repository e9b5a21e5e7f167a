package rewrite

import (
	"slices"
	"sort"

	"limeric/internal/doc"
	"limeric/internal/rewrite/chunk"
)

// Chunk is a piece of the text, with its edits made.
type Chunk struct {
	doc.Span
	Rewritten string
}

// written returns the text with its markup, if it has any.
func (r *rewriter) written() string {
	if r.SourceMap != nil {
		return r.SourceMap.Source
	}
	return r.Text
}

// inWritten moves a span of the prose there.
func (r *rewriter) inWritten(span doc.Span) doc.Span {
	if r.SourceMap != nil {
		return r.SourceMap.Locate(span)
	}
	return span
}

// cut returns nil unless the options ask for chunks.
func (r *rewriter) cut() []doc.Span {
	if r.ChunkSize == 0 {
		return nil
	}
	sentences := make([]chunk.Sentence, len(r.Sentences))
	for i, s := range r.Sentences {
		sentences[i] = chunk.Sentence{Span: r.inWritten(s.Span(s.All())), NewParagraph: s.NewParagraph, Label: s.Label}
	}
	return chunk.Cut(r.written(), sentences, r.ChunkSize)
}

// chunkOf returns the index of the chunk in which a span of the prose starts.
func (r *rewriter) chunkOf(span doc.Span) int {
	start := r.inWritten(span).Start
	return sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].End > start })
}

// straddles reports whether one of the edits would be cut in two.
func (r *rewriter) straddles(edits []Edit) bool {
	return r.chunks != nil && slices.ContainsFunc(edits, func(e Edit) bool {
		i := r.chunkOf(e.Span)
		return i == len(r.chunks) || !r.chunks[i].Contains(r.inWritten(e.Span))
	})
}

// rewrittenChunks takes edits that have been located.
func (r *rewriter) rewrittenChunks(edits []Edit) []Chunk {
	if r.chunks == nil {
		return nil
	}
	chunks := make([]Chunk, len(r.chunks))
	for i, span := range r.chunks {
		chunks[i] = Chunk{span, ApplyWithin(r.written(), span, edits)}
	}
	return chunks
}

// ApplyWithin returns a span of the text, with the edits made that lie in it.
func ApplyWithin(text string, span doc.Span, edits []Edit) string {
	var own []Edit
	first := sort.Search(len(edits), func(i int) bool { return edits[i].Start >= span.Start })
	for _, e := range edits[first:] {
		if !span.Contains(e.Span) {
			break
		}
		e.Start, e.End = e.Start-span.Start, e.End-span.Start
		own = append(own, e)
	}
	return Apply(text[span.Start:span.End], own)
}
