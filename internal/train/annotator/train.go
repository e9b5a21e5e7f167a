// Package annotator trains the network of package annotate on treebanks, and on text that a
// larger model has labelled.
//
// The same data and configuration give the same weights on any number of cores
// of one kind of processor.
package annotator

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/annotate"
	"limeric/internal/train/optimize"
)

// Config is the size of the network and the length of its training.
type Config struct {
	Embedding, Hidden, Layers int
	// An epoch reads the treebanks, and the next ShardsPerEpoch of the labels.
	Epochs, ShardsPerEpoch int
	Seed                   uint64
	// Checkpoint names a file from which an interrupted run goes on, if any.
	Checkpoint string
	// Report, if set, is called after each epoch with the annotator so far.
	Report func(epoch int, lossPerWord float64, a *annotate.Annotator)
}

const (
	// A step has this many batches, each run on a goroutine of its own.
	shards        = 2
	wordsPerBatch = 400
	peakRate      = 0.004
	weightDecay   = 0.03
	// The gradient for each word is cut to this length.
	longestGradient = 1.0
)

var trainingNoise = noise{
	lowerCase: 0.06, noArticles: 0.03, rename: 0.4, word: 0.12, clusters: 0.08, input: 0.05, embedding: 0.1, hidden: 0.12,
}

type trainer struct {
	layout            annotate.Layout
	data              *dataset
	noise             noise
	dense, embeddings optimize.Adam
	weights           *parameters
	sparse            *optimize.SparseGradient
	batches           [shards]*batch
}

func newTrainer(data *dataset, c Config) *trainer {
	t := &trainer{
		layout: annotate.Layout{
			Embedding: c.Embedding, Hidden: c.Hidden, Layers: c.Layers, Tags: data.tags, Relations: data.relations,
			Coreference: data.shards > 0,
		},
		data: data, noise: trainingNoise,
		embeddings: optimize.NewAdam(len(data.uses) * c.Embedding),
		sparse:     optimize.NewSparseGradient(len(data.uses), c.Embedding),
	}
	t.dense = optimize.NewAdam(denseSize(&t.layout))
	t.weights = newParameters(&t.layout, t.dense.Values)
	rng := rand.New(rand.NewPCG(c.Seed, math.MaxUint64))
	t.weights.initialize(rng)
	optimize.Randomize(t.embeddings.Values, 0.06, rng)
	for i := range t.batches {
		t.batches[i] = &batch{trainer: t, gradient: newParameters(&t.layout, make([]float32, len(t.dense.Values)))}
	}
	return t
}

// Train returns the sections that annotate.Open reads.
func Train(ctx context.Context, d Data, c Config) (modelfile.Sections, error) {
	data, err := newDataset(d)
	if err != nil {
		return nil, err
	}
	if len(data.relations) == 0 {
		return nil, errors.New("the treebank has no dependencies")
	}
	t, sections := newTrainer(data, c), modelfile.Sections{}
	annotate.StoreLemmas(sections, d.Lexicon, lemmas(d.Treebanks, d.Irregulars))
	done, err := t.restore(c)
	if err != nil {
		return nil, err
	}
	store := func() { t.weights.quantize(t.layout, data, t.embeddings.Values).Store(sections) }
	store()
	for epoch := done; epoch < c.Epochs; epoch++ {
		loss, err := t.epoch(ctx, epoch, c)
		if err != nil {
			return nil, err
		}
		if err := t.save(c, epoch+1); err != nil {
			return nil, err
		}
		store()
		if c.Report != nil {
			a, err := annotate.Open(sections, d.Lexicon)
			if err != nil {
				return nil, err
			}
			c.Report(epoch+1, loss, a)
		}
	}
	return sections, nil
}

// deal returns an epoch's batches. The treebanks' are of sentences of about equal length, and each
// of the teacher's is a passage.
func (t *trainer) deal(epoch int, c Config, rng *rand.Rand) (batches [][]*example, err error) {
	examples := t.vary(slices.Clone(t.data.examples), rng)
	rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	for pool := range slices.Chunk(examples, 80) {
		slices.SortStableFunc(pool, func(a, b *example) int { return a.len() - b.len() })
	}
	for first, words, i := 0, 0, 0; i < len(examples); i++ {
		if words += examples[i].len(); words >= wordsPerBatch || i == len(examples)-1 {
			batches, first, words = append(batches, examples[first:i+1]), i+1, 0
		}
	}
	for i := 0; t.data.shards > 0 && i < c.ShardsPerEpoch; i++ {
		passages, err := t.data.labels.Passages((epoch*c.ShardsPerEpoch + i) % t.data.shards)
		if err != nil {
			return nil, err
		}
		for _, p := range passages {
			if len(p.Sentences) > 0 {
				batches = append(batches, t.vary(t.data.labelledExamples(p), rng))
			}
		}
	}
	rng.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches, nil
}

func (t *trainer) vary(examples []*example, rng *rand.Rand) []*example {
	for i, e := range examples {
		if rng.Float32() < t.noise.noArticles {
			examples[i] = e.withoutArticles()
		}
	}
	return examples
}

func (t *trainer) epoch(ctx context.Context, epoch int, c Config) (lossPerWord float64, err error) {
	rng := rand.New(rand.NewPCG(c.Seed, uint64(epoch)))
	for _, b := range t.batches {
		b.rng = rand.New(rand.NewPCG(rng.Uint64(), rng.Uint64()))
	}
	batches, err := t.deal(epoch, c, rng)
	if err != nil {
		return 0, err
	}
	var losses [shards]float64
	total := 0
	for first := 0; first < len(batches); first += shards {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		group := t.batches[:min(shards, len(batches)-first)]
		var wg sync.WaitGroup
		for i, b := range group {
			wg.Go(func() { losses[i] += b.run(batches[first+i]) })
		}
		wg.Wait()
		total += t.update(group, (float64(epoch)+float64(first)/float64(len(batches)))/float64(c.Epochs))
	}
	for _, loss := range losses {
		lossPerWord += loss / float64(total)
	}
	return lossPerWord, nil
}

// update takes one step, and returns the number of words that it learned from.
func (t *trainer) update(group []*batch, done float64) (words int) {
	gradient := group[0].gradient.flat
	for i, b := range group {
		words += b.words()
		if i > 0 {
			kernel.Axpy(gradient, 1, b.gradient.flat)
			clear(b.gradient.flat)
		}
	}
	var squares float32
	for _, g := range gradient {
		squares += g * g
	}
	length := float32(math.Sqrt(float64(squares)))
	step := optimize.Step{
		LearningRate: peakRate * optimize.Schedule(done), Scale: 1 / max(float32(words), length/longestGradient),
		WeightDecay: weightDecay,
	}
	var wg sync.WaitGroup
	wg.Go(func() { t.dense.Update(0, gradient, step) })
	for _, b := range group {
		for r, rows := range b.rows {
			t.sparse.Add(rows, b.inputGradient.Row(r))
		}
	}
	t.sparse.Update(&t.embeddings, step)
	wg.Wait()
	return words
}
