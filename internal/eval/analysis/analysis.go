// Package analysis sorts a response's errors into the seven classes of Kummerfeld
// and Klein (2013).
//
// An error is a step of the repair that turns the response into the key: correct
// spans, split entities until each is pure, remove spurious mentions, add missing
// ones, and merge. The steps that remove or add a whole entity count as one.
package analysis

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/headword"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
)

// Error is one step of the repair.
type Error struct {
	Class Class
	// Mentions are those at fault, in reading order. They are the key's where the
	// class is one of recall, and otherwise the response's.
	Mentions []doc.Span
	// Anchor is the key's extent of a span error. For other errors it is the
	// mention that stands for the entity which Mentions wrongly join or fail to
	// join: its first that is not a pronoun. It is nil for a whole entity.
	Anchor *doc.Span
}

// Document is the errors of one document.
type Document struct {
	ID, Text string
	// Sentences are the spans of the text's sentences.
	Sentences []doc.Span
	// Key and Response are the entities that were compared, in reading order.
	Key, Response [][]doc.Span
	// Errors is in reading order.
	Errors []Error
	// Heads is what the heads that tell span errors were found from.
	Heads headword.Source
}

// Counts holds the number of errors in each class.
type Counts [len(Classes)]int

// Count adds up the errors of the documents.
func Count(documents ...*Document) (counts Counts) {
	for _, d := range documents {
		for _, e := range d.Errors {
			counts[e.Class]++
		}
	}
	return counts
}

// Total is the number of errors of any class.
func (c Counts) Total() (n int) {
	for _, count := range c {
		n += count
	}
	return n
}

// Analyze finds the errors of a pair, with or without its singletons.
func Analyze(pair align.Pair, singletons bool) *Document {
	// Exact needs no heads.
	matched, _ := match.Mentions(pair, match.Settings{Method: match.Exact, Singletons: singletons})
	a := &analyzer{Result: matched, text: pair.Key.Text, finder: headword.New(pair.Key, pair.Response)}
	d := &Document{
		ID: pair.Key.ID, Text: a.text, Heads: a.finder.Source,
		Key: a.entities(a.Key), Response: a.entities(a.Response),
	}
	for _, s := range a.finder.Sentences {
		d.Sentences = append(d.Sentences, s.Span(s.All()))
	}

	a.correctSpans()
	a.dismantle(a.Response, a.Key, a.responseSpan, steps{ExtraEntity, ExtraMention, ConflatedEntities})
	a.dismantle(a.Key, a.Response, a.span, steps{MissingEntity, MissingMention, DividedEntity})

	d.Errors = a.errors
	slices.SortStableFunc(d.Errors, func(x, y Error) int {
		return cmp.Or(x.Mentions[0].Compare(y.Mentions[0]), int(x.Class-y.Class))
	})
	return d
}

// analyzer repairs one document's response in place.
type analyzer struct {
	*match.Result
	text   string
	finder *headword.Finder
	// uncorrected holds the response's own span for each mention that is corrected.
	uncorrected map[int]doc.Span
	errors      []Error
}

func (a *analyzer) span(m int) doc.Span { return a.Mentions[m].Span }

func (a *analyzer) responseSpan(m int) doc.Span {
	if s, ok := a.uncorrected[m]; ok {
		return s
	}
	return a.span(m)
}

func (a *analyzer) entities(p metric.Partition) [][]doc.Span {
	all := make([][]doc.Span, len(p))
	for i, entity := range p {
		all[i] = spans(entity, a.span)
	}
	slices.SortStableFunc(all, func(x, y []doc.Span) int { return x[0].Compare(y[0]) })
	return all
}

func spans(mentions []int, spanOf func(int) doc.Span) []doc.Span {
	all := make([]doc.Span, len(mentions))
	for i, m := range mentions {
		all[i] = spanOf(m)
	}
	slices.SortFunc(all, doc.Span.Compare)
	return all
}

// absent is the entity of a mention that a side lacks.
const absent = -1

// entityOf gives each mention the index of its entity in p.
func (a *analyzer) entityOf(p metric.Partition) []int {
	indexes := slices.Repeat([]int{absent}, len(a.Mentions))
	for i, entity := range p {
		for _, m := range entity {
			indexes[m] = i
		}
	}
	return indexes
}
