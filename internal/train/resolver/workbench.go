package resolver

import (
	"context"
	"fmt"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/feature"
	"limeric/internal/doc"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
)

// Workbench trains many linear systems on one corpus. It extracts the mentions once, and
// for each system only the features that the last one lacked. The models are those that
// Train gives. It is for one goroutine, and is of no use after an error.
type Workbench struct {
	trainer *trainer
	course  *course
}

// NewWorkbench reads docs as the thesis's presets do, and works out whatever the features
// of the recipes read. The documents gain the layers that they lack.
func NewWorkbench(ctx context.Context, base *pipeline.Base, docs []*doc.Document, recipes []Recipe, jobs int) (*Workbench, error) {
	r := thesis4()
	r.Name, r.Mentions.Accessibility = "the thesis", true
	for _, recipe := range recipes {
		features, err := feature.Select(recipe.Features)
		if err != nil {
			return nil, err
		}
		features.Ask(&r.Mentions)
	}
	t, err := newTrainer(Job{Recipe: r, Base: base, Corpora: []corpus.Corpus{{Name: "documents", Documents: docs}}, Jobs: jobs})
	if err != nil {
		return nil, err
	}
	if err := t.findLink(ctx); err != nil {
		return nil, err
	}
	c, err := newCourse(ctx, t, recordedPairs)
	return &Workbench{t, c}, err
}

// Train returns a model for each of the seeds 1 to n. The recipe is one of NewWorkbench's.
func (w *Workbench) Train(ctx context.Context, r Recipe, library *verbs.Library, n int) ([]*pipeline.Model, error) {
	if r.Scorer != pipeline.LinearScorer {
		return nil, fmt.Errorf("%s is not one of the thesis's systems", r.Name)
	}
	design, err := linearDesign(r, library)
	if err != nil {
		return nil, err
	}
	if err := w.course.record(ctx, design, w.trainer.Jobs); err != nil {
		return nil, err
	}
	untrained, err := w.course.untrained(ctx, r.LeastUses)
	if err != nil {
		return nil, err
	}
	models := make([]*pipeline.Model, n)
	parallel.For(w.trainer.Jobs, n, func(i int) {
		t := *w.trainer
		t.Recipe, t.Seed = r, uint64(i+1)
		p := startPerceptron(&t, w.course, untrained)
		for epoch := range r.Epochs {
			_ = p.epoch(ctx, epoch) // It fails only as ctx does.
		}
		models[i] = &pipeline.Model{Base: t.Base, Proposer: pipeline.Trees{}, Manifest: t.manifest(), Weights: p.weights()}
	})
	return models, ctx.Err()
}
