package annotator

import (
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
	"limeric/internal/train/distil"
	"limeric/internal/train/optimize"
)

// noise is the chance of each way in which training hides part of an example.
type noise struct {
	// lowerCase applies to a sentence, and teaches the network to read chat.
	lowerCase float32
	// noArticles applies to a sentence too, and teaches it to read notes and headlines.
	noArticles float32
	// rename applies to a first name, which another takes the place of. Many are
	// also common words, months or places, and only context can tell.
	rename float32
	// word is the least chance for a word's own embedding; rare words have more.
	word     float32
	clusters float32
	input    float32
	// embedding and hidden are dropout on activations.
	embedding, hidden float32
}

// batch runs sentences forward and backward together. Its matrices have a row
// for each word, ordered by position and then by sentence, longest first, so
// that one step of an LSTM reads consecutive rows.
type batch struct {
	*trainer
	rng      *rand.Rand
	gradient *parameters
	examples []*example
	// starts is the first row of each position, then the number of rows.
	starts []int
	// rows has the embedding rows of each word, and inputGradient their gradient.
	rows          [][]int32
	inputGradient kernel.View
	arena         []float32
	used          int
}

// matrix returns zeros that last until the next run.
func (b *batch) matrix(rows, cols int) kernel.View {
	if b.used+rows*cols > len(b.arena) {
		b.arena, b.used = make([]float32, 2*len(b.arena)+rows*cols), 0
	}
	data := b.arena[b.used:][:rows*cols]
	b.used += len(data)
	clear(data)
	return kernel.Dense(data, cols)
}

func (b *batch) words() int { return b.starts[len(b.starts)-1] }

// run adds the gradient of the examples' loss to b.gradient, and returns that loss. They are all of
// treebanks, or all of one passage that the teacher labelled.
func (b *batch) run(examples []*example) (loss float64) {
	b.arrange(examples)
	x, slope, pretrained := b.embed()
	mask := b.dropout(x, b.noise.embedding)
	undo := []func(kernel.View) kernel.View{masked(slope), masked(mask)}
	for layer := range b.layout.Layers {
		var back func(kernel.View) kernel.View
		x, back = b.bidirectional(layer, x)
		undo = append(undo, back, masked(b.dropout(x, b.noise.hidden)))
	}
	dx := b.matrix(x.Rows, x.Cols)
	task := func(l, gradient linear, losses func(kernel.View) (float64, kernel.View)) {
		part, outputGradient := losses(b.apply(l, x))
		backward(l, gradient, x, outputGradient, dx)
		loss += part
	}
	if examples[0].vectors == nil {
		task(b.weights.output, b.gradient.output, b.treebankLoss)
	} else {
		task(typeColumns(b.weights.output), typeColumns(b.gradient.output), b.typeLoss)
		task(b.weights.vectors, b.gradient.vectors, b.vectorLoss)
		loss += b.linkLoss(x, dx)
	}
	if slices.ContainsFunc(examples, func(e *example) bool { return e.mentions != nil }) {
		task(b.weights.mentions, b.gradient.mentions, b.mentionLoss)
	}
	for _, back := range slices.Backward(undo) {
		dx = back(dx)
	}
	kernel.Gemm(b.gradient.pretrained, pretrained.T(), dx)
	b.inputGradient = dx
	return loss
}

func (b *batch) arrange(examples []*example) {
	b.used, b.starts = 0, append(b.starts[:0], 0)
	b.examples = slices.SortedStableFunc(slices.Values(examples), func(x, y *example) int {
		return y.len() - x.len()
	})
	for position := range b.examples[0].len() {
		active := 0
		for active < len(examples) && b.examples[active].len() > position {
			active++
		}
		b.starts = append(b.starts, b.words()+active)
	}
}

// embed returns the squashed sums of embeddings, the slope of the squashing, and the teacher's embeddings.
func (b *batch) embed() (x, slope, pretrained kernel.View) {
	x, slope = b.matrix(b.words(), b.layout.Embedding), b.matrix(b.words(), b.layout.Embedding)
	pretrained, b.rows = b.matrix(b.words(), distil.Width), kernel.Resize(b.rows, b.words())
	for s, e := range b.examples {
		variant := 0
		if b.rng.Float32() < b.noise.lowerCase {
			variant = 1
		}
		for i, inputs := range e.inputs[variant] {
			if names := b.data.names[variant]; e.firstNames[i] && len(names) > 0 && b.rng.Float32() < b.noise.rename {
				spacing := inputs[annotate.InputSpacing]
				inputs = names[b.rng.IntN(len(names))]
				inputs[annotate.InputSpacing] = spacing
			}
			r := b.starts[i] + s
			if row := inputs[annotate.InputWritten]; row >= 0 && b.rng.Float32() >= b.noise.word {
				widen(pretrained.Row(r), b.data.pretrained[row])
			}
			inputs[annotate.InputWritten] = -1
			b.rows[r] = b.thin(b.rows[r][:0], &inputs)
			kernel.AddRows(x.Row(r), b.embeddings.Values, b.rows[r])
		}
	}
	kernel.Gemm(x, pretrained, b.weights.pretrained)
	squash(x.Data, slope.Data)
	return x, slope, pretrained
}

// widen sets dst to one of the teacher's vectors.
func widen(dst []float32, vector []int8) {
	for i, v := range vector[:len(dst)] {
		dst[i] = float32(v) * distil.Unit
	}
}

// thin appends the inputs that noise leaves. Without it the network would not
// learn to read words that it has never seen.
func (b *batch) thin(rows []int32, inputs *[annotate.Inputs]int32) []int32 {
	hideClusters := b.rng.Float32() < b.noise.clusters
	for input, row := range inputs {
		if row < 0 || hideClusters && annotate.InputCluster <= input && input <= annotate.InputOtherCaseCluster {
			continue
		}
		chance := b.noise.input
		if input == annotate.InputWord {
			chance = b.noise.word * (1 + 25/float32(4+b.data.uses[row]))
		}
		if b.rng.Float32() >= chance {
			rows = append(rows, row)
		}
	}
	return rows
}

// squash applies kernel.Tanh to x, and stores its derivative in slope.
func squash(x, slope []float32) {
	slope = slope[:len(x)]
	for i, v := range x {
		if v > 3 {
			v = 3
		} else if v < -3 {
			v = -3
		}
		inverse := 1 / (9 + 3*v*v)
		root := (9 - v*v) * inverse
		x[i], slope[i] = v*(27+v*v)*inverse*(1.0/3), root*root
	}
}

// dropout zeroes a share of x and scales up the rest. It returns the factors.
func (b *batch) dropout(x kernel.View, chance float32) kernel.View {
	mask := b.matrix(x.Rows, x.Cols)
	optimize.DropoutMask(mask.Data, chance, b.rng)
	masked(mask)(x)
	return mask
}

// masked is the backward pass of multiplying by factors.
func masked(factors kernel.View) func(kernel.View) kernel.View {
	return func(d kernel.View) kernel.View {
		for i, f := range factors.Data {
			d.Data[i] *= f
		}
		return d
	}
}

func (b *batch) apply(l linear, x kernel.View) kernel.View {
	y := b.matrix(x.Rows, len(l.bias))
	for r := range y.Rows {
		copy(y.Row(r), l.bias)
	}
	kernel.Gemm(y, x, l.weights)
	return y
}

// backward takes dy, the gradient of l applied to x, back to gradient and dx.
func backward(l, gradient linear, x, dy, dx kernel.View) {
	kernel.Gemm(gradient.weights, x.T(), dy)
	for r := range dy.Rows {
		kernel.Axpy(gradient.bias, 1, dy.Row(r))
	}
	kernel.Gemm(dx, dy, l.weights.T())
}
