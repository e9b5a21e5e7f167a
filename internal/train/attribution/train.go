package attribution

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"limeric/internal/coref/speaker"
	"limeric/internal/nn/kernel"
	"limeric/internal/train/optimize"
)

// Recipe is the settings of training.
type Recipe struct {
	Epochs                    int
	LearningRate, WeightDecay float32
	Seed                      uint64
}

// DefaultRecipe is that of the built-in models.
var DefaultRecipe = Recipe{Epochs: 6, LearningRate: 0.003, WeightDecay: 0.1, Seed: 1}

const unlabelled = -1

// example is the turns of a document, with the index of each one's speaker where that is known.
type example struct {
	nodes  []*speaker.Node
	labels []int
}

// convention is the weights of speaker.BareRow. Authors tag a turn where the order of turns would mislead, so
// the hidden tags say nothing of how strictly the untagged ones alternate, and do not get that row.
var convention = [speaker.Patterns]float32{speaker.Again: -3, speaker.Third: -0.8}

func newExample(d *Document) (x example) {
	for _, t := range speaker.Turns(d.Passages) {
		label, gold := d.labelOf(t), unlabelled
		if label != nil && len(t.Candidates) > 1 {
			gold = d.candidateOf(label, t)
		}
		if label != nil && label.Hidden {
			t.Transitions = slices.DeleteFunc(t.Transitions, func(row int32) bool { return row == speaker.BareRow })
		}
		x.nodes, x.labels = append(x.nodes, t.Node), append(x.labels, gold)
	}
	return x
}

func (d *Document) labelOf(t speaker.Turn) *Label {
	for _, q := range t.Quotations {
		i := sort.Search(len(d.Labels), func(i int) bool { return d.Labels[i].End > q.Span.Start })
		if i < len(d.Labels) && d.Labels[i].Overlaps(q.Span) {
			return &d.Labels[i]
		}
	}
	return nil
}

// candidateOf returns 0, which is someone else, where the speaker is no candidate.
func (d *Document) candidateOf(label *Label, t speaker.Turn) int {
	for _, entity := range label.Entities {
		for i, c := range t.Candidates {
			if at, ok := d.EntityAt[c.Span]; ok && at == entity {
				return i
			}
		}
	}
	return 0
}

// trainer maximises the likelihood of the labels, summed over the speakers of the other turns.
type trainer struct {
	weights speaker.Weights
	// parameters has the three tables of weights, and gradient is shaped alike.
	parameters optimize.Adam
	gradient   speaker.Weights
	// free are the factors of an example, and clamped the same with its labels imposed.
	free, clamped []*speaker.Factor
}

// Train returns the weights, and tells progress the mean loss of each epoch's labels.
func Train(docs []*Document, recipe Recipe, progress func(labels int, loss float64)) *speaker.Weights {
	var examples []example
	var ids []string
	for _, d := range docs {
		examples, ids = append(examples, newExample(d)), append(ids, d.ID)
	}
	candidateRows, transitionRows := speaker.Rows()
	candidates, transitions := candidateRows*speaker.Width, transitionRows*int(speaker.Patterns)
	tables := func(v []float32) speaker.Weights {
		return speaker.Weights{
			Candidates: v[:candidates], Output: v[candidates:][:speaker.Width], Transitions: v[candidates+speaker.Width:],
		}
	}
	size, random := candidates+speaker.Width+transitions, rand.New(rand.NewPCG(recipe.Seed, 0))
	t, gradient := trainer{parameters: optimize.NewAdam(size)}, make([]float32, size)
	t.weights, t.gradient = tables(t.parameters.Values), tables(gradient)
	optimize.Randomize(t.weights.Candidates, 0.02, random)
	optimize.Randomize(t.weights.Output, 0.1, random)
	t.weights.Output[0] = 1
	for epoch := range recipe.Epochs {
		labels, loss := 0, 0.0
		for step, i := range random.Perm(len(examples)) {
			copy(t.weights.Transitions[speaker.BareRow*len(convention):], convention[:])
			n, sum := t.learn(&examples[i])
			labels, loss = labels+n, loss+sum
			done := (float64(epoch) + float64(step)/float64(len(examples))) / float64(recipe.Epochs)
			t.parameters.Update(0, gradient, optimize.Step{
				LearningRate: recipe.LearningRate * optimize.Schedule(done), Scale: 0.02, WeightDecay: recipe.WeightDecay,
			})
		}
		progress(labels, loss/float64(max(labels, 1)))
	}
	slices.Sort(ids)
	t.weights.Documents = slices.Compact(ids)
	return &t.weights
}

// learn adds an example's gradient. The loss is that of each label's marginal.
func (t *trainer) learn(x *example) (labels int, loss float64) {
	for len(t.free) < len(x.nodes) {
		t.free, t.clamped = append(t.free, &speaker.Factor{}), append(t.clamped, &speaker.Factor{})
	}
	free, clamped := t.free[:len(x.nodes)], t.clamped[:len(x.nodes)]
	var lastFree, lastClamped *speaker.Factor
	for i, node := range x.nodes {
		f, c := free[i], clamped[i]
		f.Node, c.Node = node, node
		t.weights.Weigh(f)
		c.Candidate, c.Pattern = append(c.Candidate[:0], f.Candidate...), f.Pattern
		if gold := x.labels[i]; gold != unlabelled {
			clear(c.Candidate)
			c.Candidate[gold] = 1
		}
		f.Follow(lastFree)
		c.Follow(lastClamped)
		lastFree, lastClamped = f, c
	}
	count := func(sign float64) func(int, [speaker.Patterns]float64) {
		return func(i int, patterns [speaker.Patterns]float64) {
			for _, row := range x.nodes[i].Transitions {
				for p, probability := range patterns {
					t.gradient.Transitions[int(row)*len(patterns)+p] += float32(sign * probability)
				}
			}
		}
	}
	speaker.Backward(free, count(1))
	speaker.Backward(clamped, count(-1))
	for i, node := range x.nodes {
		got, want := free[i].Marginals(), clamped[i].Marginals()
		if gold := x.labels[i]; gold != unlabelled {
			labels, loss = labels+1, loss-math.Log(got[gold])
		}
		for c := range got {
			t.backpropagate(node.Candidates[c].Rows, float32(got[c]-want[c]))
		}
	}
	return labels, loss
}

// backpropagate adds the gradient of a candidate whose score has that one.
func (t *trainer) backpropagate(rows []int32, gradient float32) {
	const negligible = 1e-3
	if -negligible < gradient && gradient < negligible {
		return
	}
	var hidden [speaker.Width]float32
	t.weights.Score(&hidden, rows)
	kernel.Axpy(t.gradient.Output, gradient, hidden[:])
	for i, activation := range hidden {
		if hidden[i] = 0; activation > 0 || i == 0 {
			hidden[i] = t.weights.Output[i]
		}
	}
	for _, row := range rows {
		kernel.Axpy(t.gradient.Candidates[int(row)*speaker.Width:][:speaker.Width], gradient, hidden[:])
	}
}
