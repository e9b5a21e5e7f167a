package pipeline

import (
	"context"
	"iter"
	"slices"

	"limeric/internal/annotate"
	"limeric/internal/doc"
	"limeric/internal/segment"
)

// maxPassage is the most sentences that are held at once.
const maxPassage = 48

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
	return func(yield func([]annotate.Sentence) bool) {
		var passage []annotate.Sentence
		for s := range sentences {
			if ctx.Err() != nil {
				return
			}
			if len(passage) == maxPassage || len(passage) > 0 && s.NewParagraph {
				if !yield(passage) {
					return
				}
				passage = nil
			}
			passage = append(passage, b.Annotator.Annotate(s))
		}
		if len(passage) > 0 {
			yield(passage)
		}
	}
}
