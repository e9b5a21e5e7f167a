package perceptron

import (
	"context"
	"fmt"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
)

// Sweep trains many linear systems on one corpus. It extracts the mentions once, and
// for each system only the features that the last one lacked. The models are those that
// resolver.Train gives. It is for one goroutine, and is of no use after an error.
type Sweep struct {
	trainer *resolver.Trainer
	dataset *dataset
}

// NewSweep reads docs as the thesis's presets do, and works out whatever the features
// of the recipes read. The documents gain the layers that they lack.
func NewSweep(
	ctx context.Context, base *pipeline.Base, docs []*doc.Document, recipes []resolver.Recipe, jobs int,
) (*Sweep, error) {
	r := thesis4()
	r.Name, r.Mentions.Accessibility = "the thesis", true
	for _, recipe := range recipes {
		features, err := webster.Select(recipe.Features)
		if err != nil {
			return nil, err
		}
		features.Ask(&r.Mentions)
	}
	t, err := resolver.NewTrainer(resolver.Job{
		Recipe: r, Base: base, Corpora: []corpus.Corpus{{Name: "documents", Documents: docs}}, Jobs: jobs,
	})
	if err != nil {
		return nil, err
	}
	if err := t.FindLink(ctx); err != nil {
		return nil, err
	}
	c, err := newDataset(ctx, t, recordedPairs)
	return &Sweep{t, c}, err
}

// Train returns a model for each of the seeds 1 to n. The recipe is one of NewSweep's.
func (w *Sweep) Train(
	ctx context.Context, r resolver.Recipe, library *verbs.Library, n int,
) ([]*pipeline.Model, error) {
	if r.Scorer != pipeline.LinearScorer {
		return nil, fmt.Errorf("%s is not one of the thesis's systems", r.Name)
	}
	design, err := linearDesign(r, library)
	if err != nil {
		return nil, err
	}
	if err := w.dataset.record(ctx, design, w.trainer.Jobs); err != nil {
		return nil, err
	}
	untrained, err := w.dataset.untrained(ctx, r.MinCount)
	if err != nil {
		return nil, err
	}
	models := make([]*pipeline.Model, n)
	parallel.For(w.trainer.Jobs, n, func(i int) {
		t := *w.trainer
		t.Recipe, t.Seed = r, uint64(i+1)
		p := startPerceptron(&t, w.dataset, untrained)
		for epoch := range r.Epochs {
			_ = p.Epoch(ctx, epoch) // It fails only as ctx does.
		}
		models[i] = t.Model(p.Weights())
	})
	return models, ctx.Err()
}
