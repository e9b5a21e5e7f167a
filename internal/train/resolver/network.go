package resolver

import (
	"context"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/hash"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/example"
)

// network learns a scorer.Network in floats. It alternates between running the
// quantised model over some documents, and descending on the choices met there.
type network struct {
	*trainer
	rows    *scorer.Rows
	context int
	members []*member
	names   example.NamePool
	typical *typical
}

const (
	// wordsPerRound is about how much text is run before the model learns from it.
	wordsPerRound = 30_000
	// rememberedWords is how many words are annotated once for all epochs.
	rememberedWords = 1_500_000
)

func newNetwork(ctx context.Context, t *trainer) (*network, error) {
	n := &network{trainer: t, context: t.Base.Annotator.ContextWidth(), names: example.NewNamePool(t.Base.Lexicon)}
	remembering := *t.Base
	remembering.Annotator = t.Base.Annotator.Caching(rememberedWords)
	t.Base = &remembering
	members := t.Network.Members
	start, resumed := t.start().(*scorer.Network)
	if resumed {
		n.rows, members = start.Rows, start.Width/memberWidth
	} else {
		var err error
		if n.rows, err = n.countRows(ctx); err != nil {
			return nil, err
		}
	}
	for i := range members {
		n.members = append(n.members, newMember(n, t.random(-1, i)))
	}
	n.typical = newTypical(n.rows, n.context)
	if resumed {
		n.dequantize(start)
		n.typical.resume(start)
	}
	return n, nil
}

func (n *network) countRows(ctx context.Context) (*scorer.Rows, error) {
	c := &census{features: n.features, uses: map[value]int{}}
	for sources := range slices.Chunk(n.sources, 64) {
		examples := make([]*example.Example, len(sources))
		parallel.For(n.Jobs, len(sources), func(i int) {
			examples[i] = n.prepare(ctx, sources[i].Corpus, evaluation.GivenLayers.Input(sources[i].Document), n.GivenMentions)
		})
		for _, e := range examples {
			c.count(e, n.Candidates.Limits)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return scorer.NewRows(n.features, hash.BuildIndex(c.openKeys(n.LeastUses)))
}

func (n *network) weights() storable {
	q := n.quantize()
	q.ShiftBias = n.Network.ShiftBias
	n.typical.store(q)
	return q
}

func (n *network) epoch(ctx context.Context, epoch int) error {
	rng := n.random(epoch, -1)
	order := slices.DeleteFunc(rng.Perm(len(n.sources)), func(i int) bool {
		return rng.Float32() < n.sources[i].Corpus.Fade*float32(epoch)/float32(max(n.Epochs-1, 1))
	})
	progress := func(done int) float64 {
		return (float64(epoch) + float64(done)/float64(len(order))) / float64(n.Epochs)
	}
	for done := 0; done < len(order); {
		end := done
		for words := 0; end < len(order) && words < wordsPerRound; end++ {
			words += n.sources[order[end]].Words
		}
		batches := slices.Collect(slices.Chunk(n.explore(ctx, epoch, order[done:end]), batchSize))
		if err := ctx.Err(); err != nil {
			return err
		}
		parallel.For(n.Jobs, len(n.members), func(i int) {
			n.members[i].learn(batches, progress(done), progress(end), n.random(epoch, -2-done*len(n.members)-i))
		})
		done = end
	}
	return nil
}

// explore returns the decisions in a fresh variation of each of the sources.
func (n *network) explore(ctx context.Context, epoch int, sources []int) []decision {
	model, ownMoves := n.quantize(), n.Network.OwnMoves
	if epoch == 0 && n.Init == nil {
		ownMoves = 0
	}
	decisions := make([][]decision, len(sources))
	parallel.For(n.Jobs, len(sources), func(i int) {
		source, rng, variation := n.sources[sources[i]], n.random(epoch, sources[i]), n.Network.Variation
		if source.Corpus.Coverage == corpus.SomeLinks {
			variation.Excerpts = 0 // a link would lose one of its ends
		}
		parts := variation.Apply(source.Document, n.names, rng)
		how := reading{ownMoves: ownMoves}
		if len(parts) > 1 {
			how.skipDangling = n.Network.SkipDangling
		}
		for _, d := range parts {
			read := func(scheme scorer.Scheme, givenMentions bool) {
				decisions[i] = append(decisions[i], n.rollOut(model.NewScorer(scheme), n.prepare(ctx, source.Corpus, d, givenMentions), how, rng)...)
			}
			read(source.Corpus.Scheme, n.GivenMentions)
			if source.Corpus.Scheme == scorer.OntoNotes && source.Corpus.Coverage == corpus.Everything && (n.GivenMentions || rng.Float32() < n.Network.Paired) {
				read(scorer.Paired, true)
			}
		}
	})
	all := slices.Concat(decisions...)
	n.typical.count(all)
	return all
}
