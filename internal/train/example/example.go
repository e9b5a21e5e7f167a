// Package example makes what every resolver learns from: documents varied to look like
// users' texts, their mentions labelled with entities, and an oracle of the right moves.
package example

import (
	"cmp"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/train/corpus"
)

// Spurious labels a mention that is aligned with no gold one.
const Spurious = mention.Unaligned

// Example is a document's queue of extracted mentions, each labelled with the
// index of its gold entity.
type Example struct {
	Corpus *corpus.Corpus
	Queue  []*mention.Mention
	Labels []int
	// Confidences has those of the mentions that a model linked, by their index in the queue.
	Confidences map[int]float32
	// Contexts is the annotator's view of each mention.
	Contexts [][]int8
}

// Label aligns the queue with the entities' own mentions.
func (e *Example) Label(gold []*mention.Mention, entities []doc.Entity) {
	e.Labels = mention.Labels(e.Queue, gold, entities)
	if e.Corpus != nil && e.Corpus.Coverage == corpus.SomeLinks {
		e.labelNamesakes()
	}
}

// Weigh takes the confidences of the entities' mentions.
func (e *Example) Weigh(gold []*mention.Mention, entities []doc.Entity) {
	bySpan := map[doc.Span]float32{}
	for _, entity := range entities {
		for _, m := range entity.Mentions {
			if m.Confidence > 0 {
				bySpan[m.Span] = float32(m.Confidence)
			}
		}
	}
	e.Confidences = map[int]float32{}
	for i, partner := range mention.Align(e.Queue, gold, mention.AlignmentStages) {
		if partner != mention.Unaligned && bySpan[gold[partner].Span] > 0 {
			e.Confidences[i] = bySpan[gold[partner].Span]
		}
	}
}

// usualConfidence stands in for that of a first mention, which has none.
const usualConfidence = 0.8

// Weight is how far the right moves of a mention can be trusted.
func (e *Example) Weight(m *mention.Mention) float32 {
	if e.Confidences == nil {
		return 1
	}
	return cmp.Or(e.Confidences[m.Index], usualConfidence)
}

// labelNamesakes gives the label of a name to the mentions that repeat it, whole or in
// part, unless they would fit two labels.
func (e *Example) labelNamesakes() {
	labels := slices.Clone(e.Labels)
	within := func(a, b *mention.Mention) bool {
		return len(a.NameWords) > 0 &&
			!slices.ContainsFunc(a.NameWords, func(word uint64) bool { return !slices.Contains(b.NameWords, word) })
	}
	for i, m := range e.Queue {
		fits := map[int]bool{}
		for j, named := range e.Queue {
			if labels[i] == Spurious && labels[j] != Spurious && m.Role != mention.Compound && !m.Overlaps(named.Span) &&
				(within(m, named) || within(named, m)) {
				fits[labels[j]], e.Labels[i] = true, labels[j]
			}
		}
		if len(fits) > 1 {
			e.Labels[i] = Spurious
		}
	}
}

// Oracle knows the right moves for an example, also after wrong ones.
type Oracle struct {
	*Example
	// members counts the mentions of each gold entity in each of the forest's.
	members map[membership]int
	right   []bool
}

type membership struct{ entity, label int }

// NewOracle returns one at the start of the example.
func NewOracle(e *Example) *Oracle { return &Oracle{Example: e, members: map[membership]int{}} }

// Moves marks the right moves, and lasts until the next call. A reduction is right
// if the entity stands for the mention's gold entity, by its last mention or by
// half of them, or by any where few are labelled. Where none is, shift is right (Webster 2016, Figure 4.3).
func (o *Oracle) Moves(c *shiftreduce.Choice) []bool {
	o.right = append(o.right[:0], true)
	label := o.Labels[c.Mention.Index]
	for _, candidate := range c.Candidates {
		members := o.members[membership{candidate.ID, label}]
		right := label != Spurious &&
			(o.Labels[candidate.Last().Index] == label || 2*members >= candidate.Size ||
				members > 0 && o.Corpus.Coverage == corpus.SomeLinks)
		o.right[shiftreduce.Shift] = o.right[shiftreduce.Shift] && !right
		o.right = append(o.right, right)
	}
	return o.right
}

// Observe is told of an entity that has just gained a mention.
func (o *Oracle) Observe(e *forest.Entity) {
	if label := o.Labels[e.Last().Index]; label != Spurious {
		o.members[membership{e.ID, label}]++
	}
}

// BestAmong returns the move with the highest score of those that have the given mark.
func BestAmong(scores []float32, marks []bool, mark bool) int {
	best := -1
	for move, score := range scores {
		if marks[move] == mark && (best < 0 || score > scores[best]) {
			best = move
		}
	}
	return best
}

// Dangling reports whether a mention that has no antecedent looks as if it should.
func Dangling(m *mention.Mention) bool {
	return (m.Pronoun == grammar.It || m.Pronoun == grammar.They) && m.Role != mention.Expletive
}
