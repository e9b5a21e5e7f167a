// Package resolver trains a shift-reduce resolver on annotated documents. It runs the epochs and
// writes the file, and a recipe's Method does the learning.
//
// The same documents, recipe and seed give the same model on any number of cores
// of one kind of processor.
package resolver

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/example"
)

// Job is what to train, and on what. Its documents gain the layers that they lack.
type Job struct {
	Recipe
	// Base reads the text, and AnnotatorData is what it was trained on.
	Base          *pipeline.Base
	AnnotatorData []pipeline.Corpus
	Corpora       []corpus.Corpus
	// Dev is documents that are not trained on, or nil. A network's confidences are fitted
	// to them, and without them stay as its design has them.
	Dev []*doc.Document
	// Init is a model of the same design to go on from, or nil.
	Init *pipeline.Model
	// GivenMentions takes the documents' mentions in place of extracted ones.
	GivenMentions bool
	Seed          uint64
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
	// Evaluate, if set, is called after each epoch. The epoch that it scores highest
	// is kept, and the last of equals.
	Evaluate func(Progress) (float64, error)
}

// Progress is a training after one of its epochs, which count from 1. With
// Job.Init there is also an epoch 0, before any learning.
type Progress struct {
	Epoch, Epochs int
	Model         *pipeline.Model
}

// Trainer is a job with its documents listed.
type Trainer struct {
	Job
	Sources []example.Source
	// given is the job's Base, before the design or the method changed how it reads.
	given *pipeline.Base
}

// ErrNoPairs is the failure of documents whose links are all between mentions that were not found.
var ErrNoPairs = errors.New("nothing to learn from: no two of the mentions that were found are in one entity")

// Train returns the bytes of a model file.
func Train(ctx context.Context, job Job) ([]byte, error) {
	t, err := NewTrainer(job)
	if err != nil {
		return nil, err
	}
	manifest, err := t.manifest()
	if err != nil {
		return nil, err
	}
	if err := t.FindLink(ctx); err != nil {
		return nil, err
	}
	l, err := job.Method.Begin(ctx, t)
	if err != nil {
		return nil, err
	}
	best, bestScore := t.Model(l.Weights()), 0.0
	// Epoch 0 is the model that training starts from, which may stay the best.
	for epoch := range t.Epochs + 1 {
		if epoch > 0 {
			if err := l.Epoch(ctx, epoch-1); err != nil {
				return nil, err
			}
		} else if job.Init == nil {
			continue
		}
		model, score := t.Model(l.Weights()), 0.0
		if job.Evaluate != nil {
			if score, err = job.Evaluate(Progress{epoch, t.Epochs, model}); err != nil {
				return nil, err
			}
		}
		if score >= bestScore {
			best, bestScore = model, score
		}
	}
	if job.Dev != nil && job.Scorer == pipeline.NetworkScorer {
		e := evaluation.Evaluation{GivenMentions: t.GivenMentions, Jobs: t.Jobs}
		best.Report.Calibration = e.Calibrate(ctx, *best, job.Dev)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sections := maps.Clone(job.Base.Sections)
	manifest.Summary = best.Summary
	sections.SetJSON(pipeline.ManifestSection, manifest)
	best.Weights.(Weights).Store(sections)
	return sections.Encode(), nil
}

const maxEpochs = 60

// NewTrainer segments the documents that have no sentences.
func NewTrainer(job Job) (_ *Trainer, err error) {
	t, words := &Trainer{Job: job, given: job.Base}, 0
	t.Base, t.Mentions.Definitions = job.Base.For(&job.Design), job.Candidates.Constraints
	if t.Sources, err = example.Sources(job.Corpora); err != nil {
		return nil, err
	}
	for _, s := range t.Sources {
		words += s.Words
	}
	if job.Init == nil {
		t.Epochs = max(t.Epochs, min(t.MinWords/max(words, 1), maxEpochs))
	}
	return t, nil
}

// FindLink fails unless two mentions of some queue are in one entity. It reads copies,
// and seldom more than the first.
func (t *Trainer) FindLink(ctx context.Context) error {
	for _, s := range t.Sources {
		d, err := s.Read()
		if err != nil {
			return err
		}
		seen := map[int]bool{}
		for _, label := range t.Prepare(ctx, s.Corpus, evaluation.GivenLayers.Input(d), t.GivenMentions).Labels {
			if seen[label] {
				return nil
			}
			seen[label] = label != example.Spurious
		}
	}
	return cmp.Or(ctx.Err(), ErrNoPairs)
}

// Model returns the job's model with those weights.
func (t *Trainer) Model(weights Weights) *pipeline.Model {
	summary := pipeline.Summary{Preset: t.Name, Seed: t.Seed, Design: t.Design}
	return &pipeline.Model{Base: t.given, Proposer: t.given.ProposerFor(&t.Design), Summary: summary, Weights: weights}
}

// manifest lacks its Summary.
func (t *Trainer) manifest() (m pipeline.Manifest, err error) {
	if t.Init != nil {
		m, err = t.Init.Manifest()
	}
	m.AnnotatorData = t.AnnotatorData
	for _, c := range t.Corpora {
		m.ResolverData = append(m.ResolverData, pipeline.Corpus{Name: c.Name, Documents: c.IDs()})
	}
	return m, err
}

// Start is the weights to go on from, or nil.
func (t *Trainer) Start() scorer.Model {
	if t.Init == nil {
		return nil
	}
	return t.Init.Weights
}

// Random gives each use its own numbers, so that none depends on the order of work.
func (t *Trainer) Random(epoch, use int) *rand.Rand {
	return rand.New(rand.NewPCG(t.Seed, hash.Join(uint64(epoch), uint64(use))))
}
