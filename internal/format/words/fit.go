package words

import (
	"slices"

	"limeric/internal/doc"
)

// Fit makes freshly segmented sentences hold d's mentions: it splits a word in
// which a mention starts or ends, and joins the sentences that one spans. The
// sentences must have no layer yet that counts words.
func Fit(d *doc.Document) {
	var (
		mentions []doc.Span
		edges    []int
	)
	for _, e := range d.Entities {
		for _, m := range e.Mentions {
			mentions = append(mentions, m.Span)
			edges = append(edges, m.Start, m.End)
			for _, part := range m.Parts {
				edges = append(edges, part.Start, part.End)
			}
		}
	}
	slices.Sort(edges)
	slices.SortFunc(mentions, doc.Span.Compare)

	var (
		fitted []*doc.Sentence
		reach  int // the furthest end of a mention that starts in the sentences so far
	)
	for _, s := range d.Sentences {
		s.Words = split(d, s.Words, edges)
		span := s.Span(s.All())
		if reach > span.Start {
			last := fitted[len(fitted)-1]
			last.Words, last.Label = append(last.Words, s.Words...), false
		} else {
			fitted = append(fitted, s)
		}
		for len(mentions) > 0 && mentions[0].Start < span.End {
			reach, mentions = max(reach, mentions[0].End), mentions[1:]
		}
	}
	d.Sentences = fitted
}

// split cuts words at the edges, which are sorted.
func split(d *doc.Document, words []doc.Word, edges []int) []doc.Word {
	out := make([]doc.Word, 0, len(words))
	piece := func(start, end int) doc.Word {
		return doc.Word{Span: doc.Span{Start: start, End: end}, Form: d.Text[start:end], Head: doc.Root}
	}
	for _, w := range words {
		for {
			i, _ := slices.BinarySearch(edges, w.Start+1)
			if i == len(edges) || edges[i] >= w.End {
				break
			}
			out, w = append(out, piece(w.Start, edges[i])), piece(edges[i], w.End)
		}
		out = append(out, w)
	}
	return out
}
