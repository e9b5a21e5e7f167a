// Package pairstudy repeats the experiment of Denis and Kuhn (2006), section 5: does
// deeper syntax help a mention-pair resolver?
package pairstudy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/papers/deniskuhn/pairs"
	"limeric/internal/papers/figure/table"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
	"limeric/internal/train/resolver"
)

// Study is the experiment's data and choices. Its documents gain the layers that they lack.
type Study struct {
	Base          *pipeline.Base
	Train, Test   []*doc.Document
	GivenMentions bool
	BestFirst     bool
	// Variance is that of the prior, or 0 for the presets' own.
	Variance float64
	// Steps is the number of points on a learning curve. Each has half the documents of the next.
	Steps int
	// Seed orders the documents for the curves, and draws the resamples.
	Seed uint64
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
	// Progress is told of each long step before it starts.
	Progress func(message string)
}

// system is a preset with its outcome at each size of training set.
type system struct {
	name     string
	outcomes []*outcome
}

func (s system) final() *outcome { return s.outcomes[len(s.outcomes)-1] }

// Run trains and tests the five presets. It annotates each document once.
func (s *Study) Run(ctx context.Context) (*table.Report, error) {
	s.Progress(fmt.Sprintf("annotating %d documents", len(s.Train)+len(s.Test)))
	train, err := s.prepare(ctx, s.Train)
	if err != nil {
		return nil, fmt.Errorf("the training documents: %w", err)
	}
	test, err := s.prepare(ctx, s.Test)
	if errors.Is(err, example.ErrNoLinks) {
		return nil, errors.New("nothing to score: no test document has an entity with two mentions")
	} else if err != nil {
		return nil, fmt.Errorf("the test documents: %w", err)
	}
	sizes, order := s.sizes(), rand.New(rand.NewPCG(s.Seed, 0)).Perm(len(train))
	var systems []system
	for _, preset := range pairs.Systems {
		job, sys := pairs.NewJob(preset.Recipe(), s.Jobs), system{name: preset.Name}
		job.BestFirst, job.Variance = s.BestFirst, cmp.Or(s.Variance, job.Variance)
		for _, size := range sizes {
			s.Progress(fmt.Sprintf("training %s on %d of %d documents", preset.Name, size, len(train)))
			// In their own order, all the documents give the model that train does.
			var part []pairs.Document
			for _, i := range slices.Sorted(slices.Values(order[:size])) {
				part = append(part, train[i])
			}
			model, err := job.Train(ctx, part)
			if errors.Is(err, resolver.ErrNoPairs) && size < len(train) {
				sys.outcomes = append(sys.outcomes, nil)
				continue
			} else if err != nil {
				return nil, err
			}
			o := new(outcome)
			for i, d := range test {
				o.resolve(model, d, s.Test[i].Entities)
			}
			sys.outcomes = append(sys.outcomes, o)
		}
		systems = append(systems, sys)
	}
	lumped := new(outcome)
	for i, d := range test {
		lumped.lump(d, s.Test[i].Entities)
	}
	return s.report(systems, lumped, sizes), nil
}

// prepare locates the mentions at every depth, as the last preset needs.
func (s *Study) prepare(ctx context.Context, docs []*doc.Document) ([]pairs.Document, error) {
	t, err := resolver.NewTrainer(resolver.Job{
		Recipe: pairs.Systems[len(pairs.Systems)-1].Recipe(), Base: s.Base, Corpora: []corpus.Corpus{{Documents: docs}},
		GivenMentions: s.GivenMentions, Jobs: s.Jobs,
	})
	if err != nil {
		return nil, err
	}
	return pairs.Documents(ctx, t)
}

// sizes returns the numbers of training documents, from the least up to all.
func (s *Study) sizes() []int {
	sizes := []int{len(s.Train)}
	for len(sizes) < s.Steps && sizes[0] > 1 {
		sizes = slices.Insert(sizes, 0, sizes[0]/2)
	}
	return sizes
}
