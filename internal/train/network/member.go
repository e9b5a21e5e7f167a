package network

import (
	"math/rand/v2"

	"limeric/internal/coref/scorer"
	"limeric/internal/nn/kernel"
	"limeric/internal/train/optimize"
)

const memberWidth = kernel.Block

// member is one of the networks that are trained apart and then laid side by side
// as one hidden layer. Their mean is steadier than one network of that width.
type member struct {
	*learner
	// dense is the projection of contexts, then the output weights.
	shift, reduce, dense          optimize.Adam
	shiftGradient, reduceGradient *optimize.SparseGradient
	denseGradient                 []float32
	batch                         batch
}

func newMember(n *learner, rng *rand.Rand) *member {
	rows, dense := n.rows.Len(), (n.context*scorer.Contexts+2)*memberWidth
	m := &member{
		learner: n, shift: optimize.NewAdam(rows * memberWidth), reduce: optimize.NewAdam(rows * memberWidth),
		dense:          optimize.NewAdam(dense),
		shiftGradient:  optimize.NewSparseGradient(rows, memberWidth),
		reduceGradient: optimize.NewSparseGradient(rows, memberWidth),
		denseGradient:  make([]float32, dense),
	}
	// A word's row starts at zero, which is what an unknown word has.
	closed := n.rows.Closed() * memberWidth
	project, output := m.split(m.dense.Values)
	optimize.Randomize(m.shift.Values[:closed], 0.05, rng)
	optimize.Randomize(m.reduce.Values[:closed], 0.05, rng)
	optimize.Randomize(project.Data, 0.02, rng)
	optimize.Randomize(output, 0.15, rng)
	return m
}

// split views values that are laid out as m.dense is.
func (m *member) split(values []float32) (project kernel.View, output []float32) {
	size := m.context * scorer.Contexts * memberWidth
	return kernel.Dense(values[:size], scorer.Contexts*memberWidth), values[size:]
}

// learn takes a step for each batch. The round is this span of training, from 0 to 1.
func (m *member) learn(batches [][]decision, from, to float64, rng *rand.Rand) {
	for i, b := range rng.Perm(len(batches)) {
		m.backpropagate(batches[b], rng)
		share := optimize.Schedule(from + (to-from)*float64(i)/float64(len(batches)))
		step := optimize.Step{
			LearningRate: m.method.LearningRate * share, Scale: 1.0 / batchSize, WeightDecay: m.method.WeightDecay,
		}
		m.dense.Update(0, m.denseGradient, step)
		m.shiftGradient.Update(&m.shift, step)
		m.reduceGradient.Update(&m.reduce, step)
	}
}
