package words

import (
	"slices"
	"sort"

	"limeric/internal/doc"
)

// Index is the spans of a document's words, numbered through the whole document.
type Index []doc.Span

// NewIndex lists the words of the sentences.
func NewIndex(sentences []*doc.Sentence) Index {
	n := 0
	for _, s := range sentences {
		n += len(s.Words)
	}
	x := make(Index, 0, n)
	for _, s := range sentences {
		for i := range s.Words {
			x = append(x, s.Words[i].Span)
		}
	}
	return x
}

// IndexOf lists the words of d, which has none unless it has sentences or is [Joined].
func IndexOf(d *doc.Document) Index {
	if _, ok := d.Origin.(Joined); !ok {
		return NewIndex(d.Sentences)
	}
	x, start := make(Index, 0, len(d.Text)/4), 0
	for i := range len(d.Text) + 1 {
		if i == len(d.Text) || d.Text[i] == ' ' || d.Text[i] == '\n' {
			x, start = append(x, doc.Span{Start: start, End: i}), i+1
		}
	}
	return x
}

// Span returns the bytes that the words r cover. r must not be empty.
func (x Index) Span(r doc.Range) doc.Span {
	return doc.Span{Start: x[r.First].Start, End: x[r.End-1].End}
}

// Cover returns the words that s touches, and whether there are any.
func (x Index) Cover(s doc.Span) (doc.Range, bool) {
	r := doc.Range{
		First: sort.Search(len(x), func(i int) bool { return x[i].End > s.Start }),
		End:   sort.Search(len(x), func(i int) bool { return x[i].Start >= s.End }),
	}
	return r, s.Len() > 0 && r.Len() > 0
}

// Lose is told, in a few words, of something that a writer had to leave out.
type Lose func(what string)

// Place is Cover for a writer, which must own up to what does not fit.
func (x Index) Place(s doc.Span, lose Lose) (doc.Range, bool) {
	r, ok := x.Cover(s)
	switch {
	case !ok && s.Len() > 0:
		lose("mentions that hold no word")
	case ok && x.Span(r) != s:
		lose("mention edges that are not word edges")
	}
	return r, ok
}

// Clusters gives each entity as the words of its mentions, in reading order. It
// leaves out mentions that hold no word, and entities that have no others.
func (x Index) Clusters(entities []doc.Entity, lose Lose) [][]doc.Range {
	var clusters [][]doc.Range
	for _, e := range entities {
		var cluster []doc.Range
		for _, m := range e.Mentions {
			if r, ok := x.Place(m.Span, lose); ok {
				cluster = append(cluster, r)
			}
		}
		if cluster != nil {
			slices.SortFunc(cluster, Compare)
			clusters = append(clusters, cluster)
		}
	}
	return clusters
}

// Compare gives reading order: by first word, and the longer range first.
func Compare(a, b doc.Range) int {
	if a.First != b.First {
		return a.First - b.First
	}
	return b.End - a.End
}
