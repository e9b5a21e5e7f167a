package resolver

import (
	"context"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

// spurious labels a mention that is aligned with no gold one.
const spurious = mention.Unaligned

// example is a document's queue of extracted mentions, each labelled with the
// index of its gold entity.
type example struct {
	corpus *Corpus
	queue  []*mention.Mention
	labels []int
}

// prepare gives d its missing layers on the way.
func (t *trainer) prepare(ctx context.Context, corpus *Corpus, d *doc.Document, givenMentions bool) *example {
	e := &example{corpus: corpus}
	extractor, goldExtractor := mention.NewExtractor(t.Base.Lexicon, t.Mentions), mention.NewExtractor(t.Base.Lexicon, mention.Config{})
	extractor.Identify(d.ID)
	goldExtractor.Give(pipeline.Spans(d.Entities))
	if givenMentions {
		extractor.Give(pipeline.Spans(d.Entities))
	}
	var gold []*mention.Mention
	for passage := range t.Base.Passages(ctx, pipeline.Sentences(d)) {
		e.queue, gold = append(e.queue, extractor.Passage(passage)...), append(gold, goldExtractor.Passage(passage)...)
	}
	e.label(gold, d.Entities)
	return e
}

// label aligns the queue with the entities' own mentions.
func (e *example) label(gold []*mention.Mention, entities []doc.Entity) {
	e.labels = mention.Labels(e.queue, gold, entities)
	if e.corpus != nil && e.corpus.Coverage == SomeLinks {
		e.labelNamesakes()
	}
}

// labelNamesakes gives the label of a name to the mentions that repeat it, whole or in
// part, unless they would fit two labels.
func (e *example) labelNamesakes() {
	labels := slices.Clone(e.labels)
	within := func(a, b *mention.Mention) bool {
		return len(a.NameWords) > 0 && !slices.ContainsFunc(a.NameWords, func(word uint64) bool { return !slices.Contains(b.NameWords, word) })
	}
	for i, m := range e.queue {
		fits := map[int]bool{}
		for j, named := range e.queue {
			if labels[i] == spurious && labels[j] != spurious && m.Role != mention.Compound && !m.Overlaps(named.Span) && (within(m, named) || within(named, m)) {
				fits[labels[j]], e.labels[i] = true, labels[j]
			}
		}
		if len(fits) > 1 {
			e.labels[i] = spurious
		}
	}
}

// oracle knows the right moves for an example, also after wrong ones.
type oracle struct {
	*example
	// members counts the mentions of each gold entity in each of the forest's.
	members map[membership]int
	right   []bool
}

type membership struct{ entity, label int }

func newOracle(e *example) *oracle { return &oracle{example: e, members: map[membership]int{}} }

// moves marks the right moves, and lasts until the next call. A reduction is right
// if the entity stands for the mention's gold entity, by its last mention or by
// half of them, or by any where few are labelled. Where none is, shift is right (Webster 2016, Figure 4.3).
func (o *oracle) moves(c *shiftreduce.Choice) []bool {
	o.right = append(o.right[:0], true)
	label := o.labels[c.Mention.Index]
	for _, candidate := range c.Candidates {
		members := o.members[membership{candidate.ID, label}]
		right := label != spurious &&
			(o.labels[candidate.Last().Index] == label || 2*members >= candidate.Size || members > 0 && o.corpus.Coverage == SomeLinks)
		o.right[shiftreduce.Shift] = o.right[shiftreduce.Shift] && !right
		o.right = append(o.right, right)
	}
	return o.right
}

// observe is told of an entity that has just gained a mention.
func (o *oracle) observe(e *forest.Entity) {
	if label := o.labels[e.Last().Index]; label != spurious {
		o.members[membership{e.ID, label}]++
	}
}

// bestAmong returns the move with the highest score of those that have the given mark.
func bestAmong(scores []float32, marks []bool, mark bool) int {
	best := -1
	for move, score := range scores {
		if marks[move] == mark && (best < 0 || score > scores[best]) {
			best = move
		}
	}
	return best
}
