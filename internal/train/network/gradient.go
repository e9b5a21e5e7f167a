package network

import (
	"math"
	"math/rand/v2"

	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/kernel"
	"limeric/internal/train/optimize"
)

const (
	// batchSize is the decisions in a step. They are consecutive, and so share
	// most of their candidates.
	batchSize = 48
	// A move with less gradient than this is not followed back.
	negligible = 5e-4
)

// layer is the part that some sides add to hidden layers, with its gradient.
type layer struct {
	sides          []*side
	rows           [][]int32
	contexts       [2]kernel.View
	sums, gradient kernel.View
}

// batch is the memory of one step.
type batch struct {
	anaphors, entities layer
	position           map[*side]int
	hidden, scores     []float32
	wanted, delta      []float32
}

func zeroed(v kernel.View, rows, cols int) kernel.View {
	data := kernel.Resize(v.Data, rows*cols)
	clear(data)
	return kernel.Dense(data, cols)
}

// maps returns the columns of a projection, or of its gradient, for each context
// of an anaphor and of an entity. An anaphor's gives its part in shift, and then
// its part in a reduction.
func (m *member) maps(values []float32) (anaphor, entity []kernel.View) {
	project, _ := m.split(values)
	columns := func(first, count int) kernel.View {
		return project.Slice(0, m.context, first*memberWidth, count*memberWidth)
	}
	return []kernel.View{columns(scorer.ShiftContext, 2)}, []kernel.View{
		columns(scorer.LastContext, 1), columns(scorer.DescribedContext, 1),
	}
}

// project applies dropout to the sides of l, and starts their sums with their contexts.
func (m *member) project(l *layer, maps []kernel.View, rng *rand.Rand) {
	count, r := len(l.sides), &m.method
	l.sums, l.gradient = zeroed(l.sums, count, maps[0].Cols), zeroed(l.gradient, count, maps[0].Cols)
	l.rows = kernel.Resize(l.rows, count)
	for i, s := range l.sides {
		l.rows[i] = l.rows[i][:0]
		for _, row := range s.rows {
			chance := r.RowDropout
			if m.rows.Open(row) {
				chance = r.WordDropout
			}
			if scorer.IsScheme(row) || rng.Float32() >= chance {
				l.rows[i] = append(l.rows[i], row)
			}
		}
	}
	for c, weights := range maps {
		l.contexts[c] = zeroed(l.contexts[c], count, m.context)
		for i, s := range l.sides {
			context := l.contexts[c].Row(i)[:len(s.contexts[c])]
			optimize.DropoutMask(context, r.ContextDropout, rng)
			for j, v := range s.contexts[c] {
				context[j] *= float32(v) * (1.0 / kernel.One)
			}
		}
		kernel.Gemm(l.sums, l.contexts[c], weights)
	}
}

// unproject adds the gradient of project's maps.
func (l *layer) unproject(gradients []kernel.View) {
	for c, gradient := range gradients {
		kernel.Gemm(gradient, l.contexts[c].T(), l.gradient)
	}
}

// backpropagate adds the gradient of the decisions' loss, and returns that loss.
func (m *member) backpropagate(decisions []decision, rng *rand.Rand) (loss float64) {
	const w = memberWidth
	b := &m.batch
	b.anaphors.sides, b.entities.sides, b.position = b.anaphors.sides[:0], b.entities.sides[:0], map[*side]int{}
	for i := range decisions {
		b.anaphors.sides = append(b.anaphors.sides, &decisions[i].anaphor)
		for _, e := range decisions[i].entities {
			if _, ok := b.position[e]; !ok {
				b.position[e], b.entities.sides = len(b.entities.sides), append(b.entities.sides, e)
			}
		}
	}
	anaphor, antecedent := m.maps(m.dense.Values)
	m.project(&b.anaphors, anaphor, rng)
	m.project(&b.entities, antecedent, rng)
	for i, rows := range b.entities.rows {
		kernel.AddRows(b.entities.sums.Row(i), m.reduce.Values, rows)
	}
	for i, rows := range b.anaphors.rows {
		sums, gradient := b.anaphors.sums.Row(i), b.anaphors.gradient.Row(i)
		kernel.AddRows(sums[:w], m.shift.Values, rows)
		kernel.AddRows(sums[w:], m.reduce.Values, rows)
		loss += m.decide(&decisions[i], sums, gradient)
		m.shiftGradient.Add(rows, gradient[:w])
		m.reduceGradient.Add(rows, gradient[w:])
	}
	for i, rows := range b.entities.rows {
		if gradient := b.entities.gradient.Row(i); largest(gradient) > negligible/100 {
			m.reduceGradient.Add(rows, gradient)
		}
	}
	anaphor, antecedent = m.maps(m.denseGradient)
	b.anaphors.unproject(anaphor)
	b.entities.unproject(antecedent)
	return loss
}

// decide takes one decision from its anaphor's sums to its loss, which is the
// negative log probability of all right moves together, and back to their gradient.
func (m *member) decide(d *decision, sums, gradient []float32) float64 {
	const w = memberWidth
	b, moves, perPair := &m.batch, len(d.right), len(m.features.Pair)
	b.hidden, b.scores = kernel.Resize(b.hidden, moves*w), kernel.Resize(b.scores, moves)
	b.wanted, b.delta = kernel.Resize(b.wanted, moves), kernel.Resize(b.delta, w)
	_, output := m.split(m.dense.Values)
	_, outputGradient := m.split(m.denseGradient)
	for move := range moves {
		hidden, part := b.hidden[move*w:][:w], min(move, 1)*w
		copy(hidden, sums[part:])
		if move != shiftreduce.Shift {
			kernel.Axpy(hidden, 1, b.entities.sums.Row(b.position[d.entities[move-1]]))
			kernel.AddRows(hidden, m.reduce.Values, d.pairs[(move-1)*perPair:][:perPair])
		}
		b.scores[move], b.wanted[move] = rectifiedDot(hidden, output[part:]), -math.MaxFloat32
		if d.right[move] {
			b.wanted[move] = b.scores[move]
		}
	}
	if d.ranking {
		b.scores[shiftreduce.Shift] = -math.MaxFloat32
	}
	optimize.Softmax(b.scores)
	optimize.Softmax(b.wanted)
	var probability float32
	for move := range moves {
		if d.right[move] {
			probability += b.scores[move]
		}
		slope := d.weight * (b.scores[move] - b.wanted[move])
		if max(slope, -slope) < negligible {
			continue
		}
		hidden, part := b.hidden[move*w:][:w], min(move, 1)*w
		kernel.Axpy(outputGradient[part:][:w], slope, hidden)
		for i, h := range hidden {
			b.delta[i] = slope * output[part+i] * float32(min(math.Float32bits(h), 1))
		}
		kernel.Axpy(gradient[part:][:w], 1, b.delta)
		if move != shiftreduce.Shift {
			kernel.Axpy(b.entities.gradient.Row(b.position[d.entities[move-1]]), 1, b.delta)
			m.reduceGradient.Add(d.pairs[(move-1)*perPair:][:perPair], b.delta)
		}
	}
	return -float64(d.weight) * math.Log(float64(max(probability, 1e-7)))
}

// rectifiedDot zeroes the negative numbers of hidden, and returns its dot product
// with weights. It masks by the sign bit, since a branch would be a coin toss.
func rectifiedDot(hidden, weights []float32) (sum float32) {
	weights = weights[:len(hidden)]
	for i, h := range hidden {
		bits := math.Float32bits(h)
		hidden[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
		sum += hidden[i] * weights[i]
	}
	return sum
}
