package scorer

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// The parts of a score that come from the annotator's view of the words.
var (
	anaphorContext = doc.Reason{Feature: "anaphor.context", Text: "the sentence around the mention"}
	entityContext  = doc.Reason{Feature: "entity.context", Text: "the sentences around the entity's mentions"}
)

// Explain implements Explainer. A hidden layer has no weight for each feature, so a
// feature's part is what the score would lose if it had its typical value: the mean
// of its embeddings, by how often training met each with this kind of mention. The
// parts therefore need not add up to the score.
func (s *NetworkScorer) Explain(m *mention.Mention, candidates []forest.Candidate, move int) []doc.Reason {
	if move == shiftreduce.Shift {
		return nil
	}
	if s.attribution == nil {
		s.attribution = newAttribution(s)
	}
	a, r, e := s.attribution, s.Rows, candidates[move-1].Entity
	if a.mention != m {
		a.start(m)
	}
	values := s.valuesOf(move - 1)
	a.rows = r.ofPairs(a.rows[:0], values)
	kernel.SumRows(a.sum, s.context(AnaphorContext), s.Reduce, a.rows)
	for i := range a.sum {
		a.sum[i] += e.Encoding[i]
	}
	a.set(a.sum, a.reduceOutput)

	reasons := a.nextList()
	add := func(p *part, shift float64) {
		reasons = append(reasons, doc.Reason{Feature: p.feature, Text: p.text, Weight: a.loss(p.reduce) - shift})
	}
	last := len(a.anaphor) - 1
	for _, own := range a.anaphor[:last] {
		add(own.part, own.shiftLoss)
	}
	a.rows = a.rows[:0]
	for i, f := range r.features.Antecedent {
		value := f.Antecedent(e)
		add(a.partOf(f, r.antecedent[i], value), 0)
		a.rows = r.append(a.rows, f, r.antecedent[i], value)
	}
	for i, f := range r.features.Pair {
		add(a.partOf(f, r.pair[i], uint64(values[i])), 0)
	}
	add(a.anaphor[last].part, a.anaphor[last].shiftLoss)
	ofEntity := []int{Contexts + LastContext, Contexts + DescribedContext}
	if e.Described == nil {
		ofEntity = ofEntity[:1]
	}
	a.beyond(a.entity.reduce, e.Encoding, s.Reduce, a.rows, ofEntity...)
	add(&a.entity, 0)
	return reasons
}

// attribution is what a scorer keeps between explanations.
type attribution struct {
	scorer *NetworkScorer
	*typicals
	mention *mention.Mention
	// anaphor has the parts of the mention's features, and last that of its context.
	anaphor         []anaphorPart
	context, entity part
	// open has the parts of some recent values of each open feature.
	open map[*feature.Feature]*recentParts

	// hidden is the layer of the move that is being explained, and whole its product with output.
	hidden, output []float64
	whole          float64

	// lists hold reasons, and the first few are in use for the mention.
	lists    [][]doc.Reason
	used     int
	sum, own []int16
	rows     []int32
}

// recentParts has a value in the place that its remainder gives.
type recentParts [61]struct {
	value uint64
	*part
}

// anaphorPart also has what the score of shift loses with it, which is the same for every reduction.
type anaphorPart struct {
	*part
	shiftLoss float64
}

func newAttribution(s *NetworkScorer) *attribution {
	w := s.Width
	return &attribution{
		scorer: s, typicals: s.typicals(), context: *newPart(anaphorContext, w), entity: *newPart(entityContext, w),
		open: map[*feature.Feature]*recentParts{}, hidden: make([]float64, w),
		sum: make([]int16, w), own: make([]int16, w),
	}
}

// start does what the reductions of m share.
func (a *attribution) start(m *mention.Mention) {
	s := a.scorer
	a.mention, a.anaphor, a.used = m, a.anaphor[:0], 0
	kernel.SumRows(a.sum, s.context(ShiftContext), s.Shift, s.AnaphorRows)
	a.set(a.sum, a.shiftOutput)
	add := func(p *part) { a.anaphor = append(a.anaphor, anaphorPart{p, a.loss(p.shift)}) }
	for i, f := range s.Rows.features.Anaphor {
		add(a.partOf(f, s.Rows.anaphor[i], f.Anaphor(m)))
	}
	a.beyond(a.context.shift, a.sum, s.Shift, s.AnaphorRows, ShiftContext)
	a.beyond(a.context.reduce, s.context(AnaphorContext), s.Reduce, s.AnaphorRows, AnaphorContext)
	add(&a.context)
}

// nextList returns an empty one, with room for the features, the contexts and a SimilarityScorer's reasons.
func (a *attribution) nextList() []doc.Reason {
	if r := a.scorer.Rows; a.used == len(a.lists) {
		a.lists = append(a.lists, make([]doc.Reason, 0, len(r.anaphor)+len(r.antecedent)+len(r.pair)+5))
	}
	a.used++
	return a.lists[a.used-1]
}

func (a *attribution) set(hidden []int16, output []float64) {
	for i, h := range hidden {
		a.hidden[i] = float64(h)
	}
	a.output, a.whole = output, kernel.ReluDotWithout(a.hidden, a.nothing, output)
}

// loss is what the move's score loses where its hidden layer loses part.
func (a *attribution) loss(part []float64) float64 {
	lost := a.whole - kernel.ReluDotWithout(a.hidden, part, a.output)
	return float64(lost * float64(a.scorer.Unit)) // Rounded, so that arm64 does not fuse it with a subtraction.
}

// beyond sets part to what a hidden layer has beyond its rows, which comes from contexts, less the
// maps of the typical ones.
func (a *attribution) beyond(part []float64, sum []int16, table []int8, rows []int32, maps ...int) {
	kernel.SumRows(a.own, a.scorer.zero, table, rows)
	for i, own := range a.own {
		part[i] = float64(sum[i] - own)
	}
	for _, which := range maps {
		for i, typical := range a.contexts[a.mention.Kind][which*len(part):][:len(part)] {
			part[i] -= float64(typical)
		}
	}
}

// partOf returns that of a value. For an open feature it lasts until that is next asked for.
func (a *attribution) partOf(f *feature.Feature, first int32, value uint64) *part {
	n, kind := a.scorer.Network, a.mention.Kind
	if f.Values == feature.Open {
		if a.open[f] == nil {
			a.open[f] = new(recentParts)
		}
		recent := &a.open[f][value%uint64(len(recentParts{}))]
		if recent.part == nil {
			recent.part = newPart(doc.Reason{Feature: f.Name}, n.Width)
		} else if recent.value == value {
			return recent.part
		}
		recent.value = value
		return n.atypical(recent.part, kind, f, first, value)
	}
	known := &a.closed[int(kind)*n.Rows.Closed()+int(first)+int(value)]
	p := known.Load()
	if p == nil {
		p = n.atypical(newPart(doc.Reason{Feature: f.Name}, n.Width), kind, f, first, value)
		known.Store(p)
	}
	return p
}
