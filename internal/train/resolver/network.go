package resolver

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"limeric/internal/feature"
	"limeric/internal/hash"
	"limeric/internal/kernel"
	"limeric/internal/scorer"
	"limeric/internal/train/optimize"
)

// network learns a scorer.Network in floats. It alternates between running the
// quantised model over some documents, and descending on the choices met there.
type network struct {
	*trainer
	rows           *scorer.Rows
	width, context int
	// dense is the projection of contexts, then the output weights.
	shift, reduce, dense          optimize.Adam
	shiftGradient, reduceGradient *optimize.SparseGradient
	denseGradient                 []float32
	batch                         batch
}

// wordsPerRound is about how much text is run before the model learns from it.
const wordsPerRound = 30_000

func newNetwork(ctx context.Context, t *trainer) (*network, error) {
	n := &network{trainer: t, width: t.Network.Width, context: t.Base.Annotator.ContextWidth()}
	start, resumed := t.start().(*scorer.Network)
	if resumed {
		n.rows, n.width = start.Rows, start.Width
	} else {
		var err error
		if n.rows, err = n.countRows(ctx); err != nil {
			return nil, err
		}
	}
	n.shift, n.reduce = optimize.NewAdam(n.rows.Len()*n.width), optimize.NewAdam(n.rows.Len()*n.width)
	n.dense = optimize.NewAdam((n.context*scorer.Contexts + 2) * n.width)
	n.shiftGradient, n.reduceGradient = optimize.NewSparseGradient(n.rows.Len(), n.width), optimize.NewSparseGradient(n.rows.Len(), n.width)
	n.denseGradient = make([]float32, len(n.dense.Values))
	if resumed {
		n.dequantize(start)
	} else {
		n.initialize(t.random(-1, 0))
	}
	return n, nil
}

func (n *network) countRows(ctx context.Context) (*scorer.Rows, error) {
	c := &census{features: n.features, uses: map[value]int{}}
	for sources := range slices.Chunk(n.sources, 64) {
		examples := make([]*example, len(sources))
		parallel(len(sources), func(i int) {
			examples[i] = n.prepare(ctx, sources[i].corpus, Variation{}.apply(sources[i].document, n.random(-1, i)))
		})
		for _, e := range examples {
			if !e.corpus.Partial {
				c.count(e, n.Limits)
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	keys := c.openKeys(func(_ *feature.Feature, uses int) bool { return uses >= n.LeastUses })
	return scorer.NewRows(n.features, hash.BuildIndex(keys))
}

// split views values that are laid out as n.dense is.
func (n *network) split(values []float32) (project kernel.View, output []float32) {
	size := n.context * scorer.Contexts * n.width
	return kernel.Dense(values[:size], scorer.Contexts*n.width), values[size:]
}

func (n *network) initialize(rng *rand.Rand) {
	closed := 0
	for closed < n.rows.Len() && !n.rows.Open(int32(closed)) {
		closed++
	}
	project, output := n.split(n.dense.Values)
	optimize.Randomize(n.shift.Values[:closed*n.width], 0.05, rng)
	optimize.Randomize(n.reduce.Values[:closed*n.width], 0.05, rng)
	optimize.Randomize(project.Data, 0.02, rng)
	optimize.Randomize(output, 0.15, rng)
}

func largest(slices ...[]float32) float32 {
	top := float32(1e-6)
	for _, values := range slices {
		for _, v := range values {
			top = max(top, v, -v)
		}
	}
	return top
}

func quantize[T int8 | int16](values []float32, step float32) []T {
	out := make([]T, len(values))
	for i, v := range values {
		out[i] = T(kernel.Round(v / step))
	}
	return out
}

func (n *network) quantize(shiftBias float32) *scorer.Network {
	// This many steps keep the sum of the outputs within an int32.
	const outputSteps = 1000
	project, output := n.split(n.dense.Values)
	step, outputStep := largest(n.shift.Values, n.reduce.Values)/math.MaxInt8, largest(output)/outputSteps
	q := &scorer.Network{
		NetworkShape: scorer.NetworkShape{Width: n.width, Context: n.context, Step: step, Unit: step * outputStep, ShiftBias: shiftBias},
		Rows:         n.rows, Shift: quantize[int8](n.shift.Values, step), Reduce: quantize[int8](n.reduce.Values, step),
		Project: kernel.QuantizeMatrix(project.Data, n.context), Output: quantize[int16](output, outputStep),
	}
	for i := range q.Project.Scale {
		q.Project.Scale[i] /= step
	}
	return q
}

func (n *network) dequantize(q *scorer.Network) {
	project, output := n.split(n.dense.Values)
	for i := range q.Shift {
		n.shift.Values[i], n.reduce.Values[i] = float32(q.Shift[i])*q.Step, float32(q.Reduce[i])*q.Step
	}
	for i, w := range q.Project.Floats() {
		project.Data[i] = w * q.Step
	}
	for i, w := range q.Output {
		output[i] = float32(w) * q.Unit / q.Step
	}
}

func (n *network) weights() storable { return n.quantize(n.Network.ShiftBias) }

func (n *network) epoch(ctx context.Context, epoch int) error {
	rng := n.random(epoch, -1)
	order := rng.Perm(len(n.sources))
	ownMoves := n.Network.OwnMoves
	if epoch == 0 && n.start() == nil {
		ownMoves = 0
	}
	for done := 0; done < len(order); {
		end := done
		for words := 0; end < len(order) && words < wordsPerRound; end++ {
			words += n.sources[order[end]].words
		}
		round, model := order[done:end], n.quantize(0)
		decisions := make([][]decision, len(round))
		parallel(len(round), func(i int) {
			source, rng := n.sources[round[i]], n.random(epoch, round[i])
			e := n.prepare(ctx, source.corpus, n.Network.Variation.apply(source.document, rng))
			decisions[i] = n.rollOut(model, e, ownMoves, rng)
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		batches := slices.Collect(slices.Chunk(slices.Concat(decisions...), batchSize))
		for i, b := range rng.Perm(len(batches)) {
			within := (float64(done) + float64(len(round)*i)/float64(len(batches))) / float64(len(order))
			n.backpropagate(batches[b], rng)
			n.update(optimize.Schedule((float64(epoch) + within) / float64(n.Epochs)))
		}
		done = end
	}
	return nil
}

func (n *network) update(share float32) {
	step := optimize.Step{Rate: n.Network.Rate * share, Scale: 1.0 / batchSize, Decay: n.Network.Decay}
	n.dense.Update(0, n.denseGradient, step)
	n.shiftGradient.Update(&n.shift, step)
	n.reduceGradient.Update(&n.reduce, step)
}
