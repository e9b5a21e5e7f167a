// Package resolver trains a shift-reduce resolver on annotated documents.
//
// The same documents, recipe and seed give the same model on any number of cores
// of one kind of processor.
package resolver

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/example"
	"limeric/internal/train/pairs"
)

// Job is what to train, and on what. Its documents gain the layers that they lack.
type Job struct {
	Recipe
	// Base reads the text, and AnnotatorData is what it was trained on.
	Base          *pipeline.Base
	AnnotatorData []pipeline.Corpus
	Corpora       []corpus.Corpus
	// Verbs is what a new linear model's features look predicates up in, or nil.
	Verbs *verbs.Library
	// Held is documents that are not trained on, or nil. A network's confidences are fitted
	// to them, and without them stay as its design has them.
	Held []*doc.Document
	// Init is a model of the same design to go on from, or nil.
	Init *pipeline.Model
	// GivenMentions takes the documents' mentions in place of extracted ones.
	GivenMentions bool
	Seed          uint64
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
	// Judge, if set, is called after each epoch. The epoch that it scores highest
	// is kept, and the last of equals.
	Judge func(Progress) (float64, error)
}

// Progress is a training after one of its epochs, which count from 1. With
// Job.Init there is also an epoch 0, before any learning.
type Progress struct {
	Epoch, Epochs int
	Model         *pipeline.Model
}

type trainer struct {
	Job
	features *feature.Set
	sources  []example.Source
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
	if err := t.findLink(ctx); err != nil {
		return nil, err
	}
	var l learner
	switch job.Scorer {
	case pipeline.LinearScorer:
		l, err = newPerceptron(ctx, t)
	case pipeline.PairScorer:
		l, err = newPairLearner(ctx, t)
	default:
		l, err = newNetwork(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	manifest := t.manifest()
	best, bestScore := l.weights(), 0.0
	// Epoch 0 is the model that training starts from, which may stay the best.
	for epoch := range t.Epochs + 1 {
		if epoch > 0 {
			if err := l.epoch(ctx, epoch-1); err != nil {
				return nil, err
			}
		} else if job.Init == nil {
			continue
		}
		weights, score := l.weights(), 0.0
		if job.Judge != nil {
			if score, err = job.Judge(Progress{epoch, t.Epochs, &pipeline.Model{Base: job.Base, Proposer: pipeline.Trees{}, Manifest: manifest, Weights: weights}}); err != nil {
				return nil, err
			}
		}
		if score >= bestScore {
			best, bestScore = weights, score
		}
	}
	if job.Held != nil && job.Scorer == pipeline.NetworkScorer {
		manifest.Report.Calibration = evaluation.Evaluation{GivenMentions: t.GivenMentions, Jobs: t.Jobs}.Calibrate(ctx, pipeline.Model{Base: job.Base, Proposer: pipeline.Trees{}, Manifest: manifest, Weights: best}, job.Held)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sections := maps.Clone(job.Base.Sections)
	sections.SetJSON(pipeline.ManifestSection, manifest)
	best.Store(sections)
	return sections.Encode(), nil
}

const maxEpochs = 60

func newTrainer(job Job) (*trainer, error) {
	features, err := feature.Select(job.Features)
	if err != nil {
		return nil, err
	}
	t, words := &trainer{Job: job, features: features}, 0
	t.Base = job.Base.For(&job.Design)
	if t.sources, err = example.Sources(job.Corpora); err != nil {
		return nil, err
	}
	for _, s := range t.sources {
		words += s.Words
	}
	if job.Init == nil {
		t.Epochs = max(t.Epochs, min(t.LeastWords/max(words, 1), maxEpochs))
	}
	return t, nil
}

// findLink fails unless two mentions of some queue are in one entity. It reads copies,
// and seldom more than the first.
func (t *trainer) findLink(ctx context.Context) error {
	for _, s := range t.sources {
		seen := map[int]bool{}
		for _, label := range t.prepare(ctx, s.Corpus, evaluation.GivenLayers.Input(s.Document), t.GivenMentions).Labels {
			if seen[label] {
				return nil
			}
			seen[label] = label != example.Spurious
		}
	}
	return cmp.Or(ctx.Err(), pairs.ErrNoPairs)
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
