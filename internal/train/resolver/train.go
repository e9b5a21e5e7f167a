// Package resolver trains a shift-reduce resolver on annotated documents.
//
// The same documents, recipe and seed give the same model on any number of cores
// of one kind of processor.
package resolver

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"limeric/internal/doc"
	"limeric/internal/feature"
	"limeric/internal/hash"
	"limeric/internal/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/scorer"
	"limeric/internal/segment"
)

// Corpus is documents that are annotated alike.
type Corpus struct {
	Name      string
	Documents []*doc.Document
	Scheme    scorer.Scheme
	// Partial says that only some pronouns are annotated, as in GAP, so that
	// nothing is learned from the other mentions.
	Partial bool
}

// Job is what to train, and on what. Its documents gain the layers that they lack.
type Job struct {
	Recipe
	// Base reads the text, and AnnotatorData is what it was trained on.
	Base          *pipeline.Base
	AnnotatorData []pipeline.Corpus
	Corpora       []Corpus
	// Init is a model of the same design to go on from, or nil.
	Init *pipeline.Model
	// GivenMentions takes the documents' mentions in place of extracted ones.
	GivenMentions bool
	Seed          uint64
	// Judge, if set, is called after each epoch with the model so far. The epoch
	// that it scores highest is kept, and the last of equals.
	Judge func(epoch int, m *pipeline.Model) (float64, error)
}

type source struct {
	corpus   *Corpus
	document *doc.Document
	words    int
}

type trainer struct {
	Job
	features *feature.Set
	sources  []source
}

type storable interface {
	scorer.Model
	Store(modelfile.Sections)
}

type learner interface {
	epoch(ctx context.Context, epoch int) error
	// weights returns a copy of the model so far.
	weights() storable
}

// Train returns the bytes of a model file.
func Train(ctx context.Context, job Job) ([]byte, error) {
	t, err := newTrainer(job)
	if err != nil {
		return nil, err
	}
	var l learner
	if job.Scorer == pipeline.LinearScorer {
		l, err = newPerceptron(ctx, t)
	} else {
		l, err = newNetwork(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	manifest := t.manifest()
	best, bestScore := l.weights(), 0.0
	for epoch := range job.Epochs {
		if err := l.epoch(ctx, epoch); err != nil {
			return nil, err
		}
		weights, score := l.weights(), 0.0
		if job.Judge != nil {
			if score, err = job.Judge(epoch+1, &pipeline.Model{Base: job.Base, Manifest: manifest, Weights: weights}); err != nil {
				return nil, err
			}
		}
		if score >= bestScore {
			best, bestScore = weights, score
		}
	}
	sections := maps.Clone(job.Base.Sections)
	sections.SetJSON(pipeline.ManifestSection, manifest)
	best.Store(sections)
	return sections.Encode(), nil
}

func newTrainer(job Job) (*trainer, error) {
	features, err := feature.Select(job.Features)
	if err != nil {
		return nil, err
	}
	t, linked := &trainer{Job: job, features: features}, false
	for i := range job.Corpora {
		for _, d := range job.Corpora[i].Documents {
			if d.Sentences == nil {
				segment.Document(d)
			}
			s := source{corpus: &job.Corpora[i], document: d}
			for _, sentence := range d.Sentences {
				s.words += len(sentence.Words)
			}
			t.sources = append(t.sources, s)
			linked = linked || slices.ContainsFunc(d.Entities, func(e doc.Entity) bool { return len(e.Mentions) > 1 })
		}
	}
	if !linked {
		return nil, errors.New("nothing to learn from: no document has an entity with two mentions")
	}
	return t, nil
}

func (t *trainer) manifest() pipeline.Manifest {
	m := pipeline.Manifest{Preset: t.Name, Seed: t.Seed, Design: t.Design, AnnotatorData: t.AnnotatorData}
	if t.Init != nil {
		m.ResolverData = slices.Clone(t.Init.ResolverData)
	}
	for _, c := range t.Corpora {
		m.ResolverData = append(m.ResolverData, pipeline.NewCorpus(c.Name, c.Documents))
	}
	return m
}

// start is the weights to go on from, or nil.
func (t *trainer) start() scorer.Model {
	if t.Init == nil {
		return nil
	}
	return t.Init.Weights
}

// random gives each use its own numbers, so that none depends on the order of work.
func (t *trainer) random(epoch, use int) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, hash.Join(uint64(epoch), uint64(use))))
}

// parallel calls do for 0 to n-1, on every core.
func parallel(n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // nothing returns an error
}
