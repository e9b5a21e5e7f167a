// Package network trains the fast model's scorer, and exchanges that of the encoder's models with PyTorch.
package network

import (
	"context"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/feature"
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/hash"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/example"
	"limeric/internal/train/resolver"
)

// learner learns a scorer.Network in floats. It alternates between running the
// quantised model over some documents, and descending on the choices met there.
type learner struct {
	*resolver.Trainer
	method   Method
	features *feature.Set
	rows     *scorer.Rows
	context  int
	members  []*member
	names    example.NamePool
	typical  *typical
}

const (
	// wordsPerRound is about how much text is run before the model learns from it.
	wordsPerRound = 30_000
	// cachedWords is how many words are annotated once for all epochs.
	cachedWords = 1_500_000
	// mostWords bounds the values of open features that have a row, and with them the file.
	mostWords = 14_000
)

// Begin implements resolver.Method.
func (method Method) Begin(ctx context.Context, t *resolver.Trainer) (resolver.Learner, error) {
	features, err := method.Select(t.Features)
	if err != nil {
		return nil, err
	}
	n := &learner{Trainer: t, method: method, features: features}
	n.context, n.names = t.Base.Annotator.ContextWidth(), example.NewNamePool(t.Base.Lexicon)
	caching := *t.Base
	caching.Annotator = t.Base.Annotator.Caching(cachedWords)
	t.Base = &caching
	members := method.Members
	start, resumed := t.Start().(*scorer.Network)
	if resumed {
		n.rows, members = start.Rows, start.Width/memberWidth
	} else if n.rows, err = n.countRows(ctx); err != nil {
		return nil, err
	}
	for i := range members {
		n.members = append(n.members, newMember(n, t.Random(-1, i)))
	}
	n.typical = newTypical(n.rows, n.context)
	if resumed {
		n.dequantize(start)
		n.typical.resume(start)
	}
	return n, nil
}

func (n *learner) countRows(ctx context.Context) (*scorer.Rows, error) {
	c := &valueCounter{features: n.features, uses: map[value]int{}}
	for sources := range slices.Chunk(n.Sources, 64) {
		examples := make([]*example.Example, len(sources))
		err := parallel.Try(ctx, n.Jobs, len(sources), func(i int) error {
			d, err := sources[i].Read()
			if err == nil {
				examples[i] = n.Prepare(ctx, sources[i].Corpus, evaluation.GivenLayers.Input(d), n.GivenMentions)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, e := range examples {
			c.count(e, n.Candidates.Limits)
		}
	}
	return scorer.NewRows(n.features, hash.BuildIndex(c.openKeys(n.MinCount, mostWords)))
}

func (n *learner) Weights() resolver.Weights {
	q := n.quantize()
	q.ShiftBias = n.method.ShiftBias
	n.typical.store(q)
	return q
}

func (n *learner) Epoch(ctx context.Context, epoch int) error {
	rng := n.Random(epoch, -1)
	order := slices.DeleteFunc(rng.Perm(len(n.Sources)), func(i int) bool {
		return rng.Float32() < n.Sources[i].Corpus.Anneal*float32(epoch)/float32(max(n.Epochs-1, 1))
	})
	progress := func(done int) float64 {
		return (float64(epoch) + float64(done)/float64(len(order))) / float64(n.Epochs)
	}
	for done := 0; done < len(order); {
		end := done
		for words := 0; end < len(order) && words < wordsPerRound; end++ {
			words += n.Sources[order[end]].Words
		}
		decisions, err := n.explore(ctx, epoch, order[done:end])
		if err != nil {
			return err
		}
		batches := slices.Collect(slices.Chunk(decisions, batchSize))
		parallel.For(n.Jobs, len(n.members), func(i int) {
			n.members[i].learn(batches, progress(done), progress(end), n.Random(epoch, -2-done*len(n.members)-i))
		})
		done = end
	}
	return nil
}

// explore returns the decisions in a fresh variation of each of the sources.
func (n *learner) explore(ctx context.Context, epoch int, sources []int) ([]decision, error) {
	model, exploration := n.quantize(), n.method.Exploration
	if epoch == 0 && n.Init == nil {
		exploration = 0
	}
	decisions := make([][]decision, len(sources))
	err := parallel.Try(ctx, n.Jobs, len(sources), func(i int) error {
		source, rng, variation := n.Sources[sources[i]], n.Random(epoch, sources[i]), n.method.Variation
		if source.Corpus.Coverage == corpus.SomeLinks {
			variation.Excerpts = 0 // a link would lose one of its ends
		}
		whole, err := source.Read()
		if err != nil {
			return err
		}
		parts := variation.Apply(whole, n.names, rng)
		how := policy{exploration: exploration}
		if len(parts) > 1 {
			how.skipDangling = n.method.SkipDangling
		}
		for _, d := range parts {
			read := func(scheme scorer.Scheme, givenMentions bool) {
				decisions[i] = append(decisions[i],
					n.rollOut(model.NewScorer(scheme), n.Prepare(ctx, source.Corpus, d, givenMentions), how, rng)...)
			}
			read(source.Corpus.Scheme, n.GivenMentions)
			if source.Corpus.Scheme == scorer.OntoNotes && source.Corpus.Coverage == corpus.Everything &&
				(n.GivenMentions || source.Document != nil && rng.Float32() < n.method.Paired) {
				read(scorer.Paired, true)
			}
		}
		return nil
	})
	all := slices.Concat(decisions...)
	n.typical.count(all)
	return all, err
}
