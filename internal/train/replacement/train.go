package replacement

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/nn/mlp"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/train/classifier"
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
	// Gold is learned from even where the model knows it: it shows what a key counts as right, and is the
	// smaller part. Dev sets only the scale and the biases, which undoes the excess of confidence.
	Gold, Dev []*doc.Document
	Jobs      int
	Say       func(format string, args ...any)
}

// The priors of a new classifier, of one that is trained further, and of its calibration, in examples.
const newPrior, furtherPrior, calibrationPrior = 70, 200, 10

// calibrated are the features whose weights dev refits.
var calibrated = []string{"whole-path", "it", "they", "description"}

// Train stores the classifier in a model's sections, in place of any that they have.
func (j *Job) Train(ctx context.Context, into modelfile.Sections) error {
	c, ids, err := j.start()
	if err != nil {
		return err
	}
	examples, read, err := j.read(ctx)
	if err != nil {
		return err
	}
	if len(examples) == 0 && (c == nil || j.Labels != nil) {
		return errors.New("no labels that are new to the model have a pronoun to learn from")
	}
	gold, err := Examples(ctx, j.Model, j.Gold, false, j.Jobs)
	if err != nil {
		return err
	}
	j.Say("learning from %d proposals in %d labelled documents, and %d in gold ones", len(examples), len(read), len(gold))
	if examples = append(examples, gold...); c == nil {
		c = classifier.Train(rewrite.FeatureNames(), examples, newPrior)
	} else {
		classifier.Continue(c, examples, furtherPrior)
	}
	dev, err := Examples(ctx, j.Model, j.Dev, false, j.Jobs)
	if err != nil {
		return err
	}
	j.Say("calibrating on %d proposals", len(dev))
	classifier.Calibrate(c, dev, indices(calibrated), calibrationPrior)
	c.Store(into, pipeline.ReplacementsPrefix)
	ids = slices.Concat(ids, read, pipeline.NewCorpus("", j.Gold).Documents)
	into.SetJSON(DocumentsSection, slices.Compact(slices.Sorted(slices.Values(ids))))
	return nil
}

// start returns the classifier to train further, or nil, and its documents.
func (j *Job) start() (c *mlp.Classifier, ids []string, err error) {
	if j.From == nil {
		return nil, nil, nil
	}
	r := &modelfile.Reader{Sections: j.From}
	c = mlp.Open(r, pipeline.ReplacementsPrefix)
	same := func(f mlp.Feature, name string) bool { return f.Name == name }
	if c == nil || !slices.EqualFunc(c.Features, rewrite.FeatureNames(), same) {
		return nil, nil, errors.New("the model to start from has no classifier with this build's features")
	}
	r.JSON(DocumentsSection, &ids)
	return c, ids, r.Err
}

// read holds a batch of documents at a time.
func (j *Job) read(ctx context.Context) (examples []classifier.Example, ids []string, err error) {
	if j.Labels == nil {
		return nil, nil, nil
	}
	manifest, err := j.Model.Manifest()
	if err != nil {
		return nil, nil, err
	}
	seen := map[string]bool{}
	for _, c := range manifest.ResolverData {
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
