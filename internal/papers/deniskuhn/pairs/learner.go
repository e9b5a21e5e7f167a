package pairs

import (
	"context"

	"limeric/internal/base/parallel"
	"limeric/internal/papers/deniskuhn/maxent"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
)

// Method is the resolver.Method that fits a mention-pair model. Its one epoch is the whole fit.
type Method struct{ maxent.Settings }

// NewJob returns the job of a system's recipe.
func NewJob(r resolver.Recipe, jobs int) Job {
	settings := r.Method.(Method).Settings
	return Job{Config: mentionpair.Config(r.Pairs), Settings: settings, MinCount: r.MinCount, Jobs: jobs}
}

type learner struct {
	job       Job
	documents []Document
	model     *mentionpair.Model
}

// Begin implements resolver.Method.
func (m Method) Begin(ctx context.Context, t *resolver.Trainer) (resolver.Learner, error) {
	l := &learner{job: NewJob(t.Recipe, t.Jobs)}
	l.job.Start, _ = t.Start().(*mentionpair.Model)
	if l.model = l.job.Start; l.model == nil || t.Epochs > 1 {
		t.Epochs = 1
	}
	err := m.Validate()
	if err == nil {
		l.documents, err = Documents(ctx, t)
	}
	return l, err
}

func (l *learner) Epoch(ctx context.Context, _ int) (err error) {
	l.model, err = l.job.Train(ctx, l.documents)
	return err
}

func (l *learner) Weights() resolver.Weights { return l.model }

// Documents annotates the trainer's documents, and labels their mentions. They serve every recipe whose
// features need no other depth of syntax. It also makes the design ask for the depths that its
// features read, and for the candidates that its window reaches.
func Documents(ctx context.Context, t *resolver.Trainer) ([]Document, error) {
	set, err := mentionpair.Select(t.Pairs.Features)
	if err != nil {
		return nil, err
	}
	t.Mentions.Depths, t.Mentions.Locator = set.Depths, syntax.Locator{}
	t.Candidates = mentionpair.Config(t.Pairs).Candidates()
	documents := make([]Document, len(t.Sources))
	parallel.For(t.Jobs, len(t.Sources), func(i int) {
		s := t.Sources[i]
		e := t.Prepare(ctx, s.Corpus, s.Document, t.GivenMentions)
		documents[i] = Document{Queue: e.Queue, Labels: e.Labels, Partial: s.Corpus.Coverage == corpus.SomeLinks}
	})
	return documents, ctx.Err()
}
