package resolver

import (
	"context"

	"limeric/internal/coref/scorer"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
)

// Recipe is a resolver's design, and how to train it.
type Recipe struct {
	Name string
	pipeline.Design
	// Epochs is raised, for a new model, until about MinWords have been read.
	Epochs, MinWords int
	// MinCount is how often training must see a word for it to be a feature.
	MinCount int
	Method   Method
}

// Method is how one kind of model learns, with its settings.
type Method interface {
	// Begin may complete the trainer's design.
	Begin(context.Context, *Trainer) (Learner, error)
}

// Learner is a model in training.
type Learner interface {
	// Epoch counts from 0.
	Epoch(ctx context.Context, epoch int) error
	// Weights returns a copy of the model so far.
	Weights() Weights
}

// Weights is a trained scorer that can be written to a file.
type Weights interface {
	scorer.Model
	Store(modelfile.Sections)
}
