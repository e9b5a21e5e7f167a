package resolver

import (
	"context"

	"limeric/internal/base/parallel"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/train/corpus"
	"limeric/internal/train/pairs"
)

// pairLearner fits a mention-pair model. Its one epoch is the whole fit.
type pairLearner struct {
	job       pairs.Job
	documents []pairs.Document
	model     *mentionpair.Model
}

func newPairLearner(ctx context.Context, t *trainer) (*pairLearner, error) {
	l := &pairLearner{job: pairs.Job{Config: t.Pairs, Settings: t.Maxent, LeastUses: t.LeastUses, Jobs: t.Jobs}}
	l.job.Start, _ = t.start().(*mentionpair.Model)
	if l.model = l.job.Start; l.model == nil || t.Epochs > 1 {
		t.Epochs = 1
	}
	err := t.Maxent.Validate()
	if err == nil {
		l.documents, err = t.pairDocuments(ctx)
	}
	return l, err
}

func (l *pairLearner) epoch(ctx context.Context, _ int) (err error) {
	l.model, err = l.job.Train(ctx, l.documents)
	return err
}

func (l *pairLearner) weights() storable { return l.model }

// PairDocuments annotates the job's documents, and labels their mentions. They serve
// every recipe whose features need no other depth of syntax than the job's.
func PairDocuments(ctx context.Context, job Job) ([]pairs.Document, error) {
	t, err := newTrainer(job)
	if err != nil {
		return nil, err
	}
	return t.pairDocuments(ctx)
}

// pairDocuments also makes the design ask for the depths that its features read, and for
// the candidates that its window reaches.
func (t *trainer) pairDocuments(ctx context.Context) ([]pairs.Document, error) {
	set, err := mentionpair.Select(t.Pairs.Features)
	if err != nil {
		return nil, err
	}
	t.Mentions.Depths, t.Candidates = set.Depths, t.Pairs.Candidates()
	documents := make([]pairs.Document, len(t.sources))
	parallel.For(t.Jobs, len(t.sources), func(i int) {
		s := t.sources[i]
		e := t.prepare(ctx, s.Corpus, s.Document, t.GivenMentions)
		documents[i] = pairs.Document{Queue: e.Queue, Labels: e.Labels, Partial: s.Corpus.Coverage == corpus.SomeLinks}
	})
	return documents, ctx.Err()
}
