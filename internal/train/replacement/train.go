package replacement

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/nn/boost"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/train/boosting"
)

// DocumentsSection lists, in JSON, the ids of the documents that a model's classifier was trained on.
const DocumentsSection = pipeline.ReplacementsPrefix + "documents"

// Job is one training of a classifier.
type Job struct {
	Model *pipeline.Model
	// From, unless it is nil, is a model whose classifier is trained further. Labels may then be nil.
	From   modelfile.Sections
	Labels iter.Seq2[*doc.Document, error]
	// Skip is how many words of Labels to pass over, and Words how many to read after those.
	Skip, Words int
	// Dev has gold labels, and sets only the scale and the biases.
	Dev  []*doc.Document
	Jobs int
	Say  func(format string, args ...any)
}

// The trees start from a logistic regression on linearFeatures. Dev refits the weights of calibratedFeatures.
var (
	linearFeatures     = []string{"whole-path", "link", "belief", "weakest-reported", "it", "they", "description"}
	calibratedFeatures = []string{"whole-path", "it", "they", "description"}
)

const (
	examplesPerTree, mostTrees = 40, 800
	calibrationPrior           = 10
)

// Train stores the classifier in a model's sections, in place of any that they have.
func (j *Job) Train(ctx context.Context, into modelfile.Sections) error {
	c, ids, err := j.start()
	if err != nil {
		return err
	}
	examples, read, err := j.read(ctx)
	switch {
	case err != nil:
		return err
	case len(examples) == 0 && (j.From == nil || j.Labels != nil):
		return errors.New("no labels that are new to the model have a pronoun to learn from")
	}
	boosting.Calibrate(c, examples, indices(linearFeatures), 1)
	config := boosting.Config{
		Trees: min(len(examples)/examplesPerTree, mostTrees), LearningRate: 0.04, Penalty: 20, FeatureShare: 0.2,
	}
	j.Say("%d proposals in %d documents: growing %d trees", len(examples), len(read), config.Trees)
	config.Grow(c, examples)
	dev, err := Examples(ctx, j.Model, j.Dev, false, j.Jobs)
	if err != nil {
		return err
	}
	j.Say("calibrating on %d proposals", len(dev))
	boosting.Calibrate(c, dev, indices(calibratedFeatures), calibrationPrior)
	c.Store(into, pipeline.ReplacementsPrefix)
	into.SetJSON(DocumentsSection, slices.Compact(slices.Sorted(slices.Values(append(ids, read...)))))
	return nil
}

// start returns the classifier to begin with, and its documents.
func (j *Job) start() (c *boost.Classifier, ids []string, err error) {
	names := rewrite.FeatureNames()
	if j.From == nil {
		return &boost.Classifier{Features: names, Weights: make([]float32, len(names))}, nil, nil
	}
	r := &modelfile.Reader{Sections: j.From}
	if c = boost.Open(r, pipeline.ReplacementsPrefix); c == nil || !slices.Equal(c.Features, names) {
		return nil, nil, errors.New("the model to start from has no classifier with this build's features")
	}
	r.JSON(DocumentsSection, &ids)
	c.Splits, c.Thresholds, c.Values = slices.Clone(c.Splits), slices.Clone(c.Thresholds), slices.Clone(c.Values)
	return c, ids, r.Err
}

// read holds a batch of documents at a time.
func (j *Job) read(ctx context.Context) (examples []boosting.Example, ids []string, err error) {
	if j.Labels == nil {
		return nil, nil, nil
	}
	seen := map[string]bool{}
	for _, c := range j.Model.ResolverData {
		for _, id := range c.Documents {
			seen[id] = true
		}
	}
	const batchSize = 64
	var batch []*doc.Document
	flush := func() error {
		found, err := Examples(ctx, j.Model, batch, true, j.Jobs)
		examples, batch = append(examples, found...), nil
		return err
	}
	passed, taken := 0, 0
	for d, err := range j.Labels {
		if err != nil {
			return nil, nil, err
		}
		words := len(strings.Fields(d.Text))
		if passed < j.Skip || seen[d.ID] {
			passed += words
			continue
		}
		if batch, ids = append(batch, d), append(ids, d.ID); len(batch) == batchSize {
			if err := flush(); err != nil {
				return nil, nil, err
			}
		}
		if taken += words; taken >= j.Words {
			break
		}
	}
	err = flush()
	return examples, ids, err
}

func indices(features []string) (all []int) {
	for _, name := range features {
		all = append(all, slices.Index(rewrite.FeatureNames(), name))
	}
	return all
}
