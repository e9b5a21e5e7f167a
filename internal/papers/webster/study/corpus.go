package study

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

// Corpus is annotated documents, and how to read them.
type Corpus struct {
	Documents  []*doc.Document
	Annotation Annotation
	// Model gives the annotator, and the predictions of a study that has any.
	Model *pipeline.Model
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
}

// none is the entity of a mention that is in none.
const none = mention.Unaligned

// text is a document with its extracted mentions and its gold ones.
type text struct {
	*doc.Document
	queue, gold []*mention.Mention
	// labels and goldLabels index Entities, for each mention of those two.
	labels, goldLabels []int
}

// thesisMentions is the extraction of the thesis's presets.
var thesisMentions = mention.Config{NestedNames: true, Accessibility: true, Predicates: true}

// texts reads the documents as the thesis's presets do.
func (c Corpus) texts(ctx context.Context) ([]*text, error) {
	return c.extract(ctx, c.Model.Base, thesisMentions)
}

func (c Corpus) extract(ctx context.Context, base *pipeline.Base, config mention.Config) ([]*text, error) {
	copies := c.Annotation.Copies(c.Documents)
	texts := make([]*text, len(copies))
	return texts, parallel.Try(ctx, c.Jobs, len(copies), func(i int) error {
		texts[i] = newText(ctx, base, config, copies[i])
		return nil
	})
}

func newText(ctx context.Context, base *pipeline.Base, config mention.Config, d *doc.Document) *text {
	t, entityAt := &text{Document: d}, doc.EntitiesBySpan(d.Entities)
	found, given := mention.NewExtractor(base.Lexicon, config), mention.NewExtractor(base.Lexicon, thesisMentions)
	given.Give(pipeline.Spans(d.Entities))
	for passage := range base.Passages(ctx, pipeline.Sentences(d)) {
		t.queue, t.gold = append(t.queue, found.Passage(passage)...), append(t.gold, given.Passage(passage)...)
	}
	for _, m := range t.gold {
		t.goldLabels = append(t.goldLabels, entityAt[m.Span])
	}
	t.labels = mention.Labels(t.queue, t.gold, d.Entities)
	return t
}

// percent is NaN of nothing.
func percent(part, whole int) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return 100 * float64(part) / float64(whole)
}

// share counts cases, and those of them in which something holds.
type share struct{ part, whole int }

func (s *share) add(holds bool) {
	if s.whole++; holds {
		s.part++
	}
}

func (s share) percent() float64 { return percent(s.part, s.whole) }

// commonest returns at most n keys by falling count, and of equals the least first.
func commonest[K cmp.Ordered](counts map[K]int, n int) []K {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	return keys[:min(n, len(keys))]
}
