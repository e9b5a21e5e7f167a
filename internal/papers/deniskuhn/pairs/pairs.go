// Package pairs trains the mention-pair resolver of Denis and Kuhn (2006), section 2.3.
package pairs

import (
	"context"
	"iter"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/deniskuhn/maxent"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/train/resolver"
)

// Document is a queue of mentions, with what mention.Labels gives them.
type Document struct {
	Queue  []*mention.Mention
	Labels []int
	// Partial is set where an unlabelled mention may still be in a labelled entity.
	Partial bool
}

// Instances yields the training pairs of Soon et al. (2001): each anaphor with its
// closest antecedent, which is positive, and with every mention between the two.
// An antecedent beyond the window, if that is not 0, gives none.
func (d *Document) Instances(window int) iter.Seq2[*mentionpair.Pair, bool] {
	return func(yield func(*mentionpair.Pair, bool) bool) {
		var reader mentionpair.Reader
		latest := map[int]int{}
		for i, m := range d.Queue {
			reader.Next(m)
			closest, anaphoric := latest[d.Labels[i]]
			latest[d.Labels[i]] = i
			if !anaphoric || d.Labels[i] == mention.Unaligned || window > 0 && i-closest > window {
				continue
			}
			for j := i - 1; j >= closest; j-- {
				if (!d.Partial || d.Labels[j] != mention.Unaligned) && !yield(reader.With(d.Queue[j]), j == closest) {
					return
				}
			}
		}
	}
}

// Job is what to train, and how.
type Job struct {
	mentionpair.Config
	maxent.Settings
	// MinCount is how many instances must have a value of a composite feature for it to get a weight.
	MinCount int
	// Start is a model to go on from, or nil. Its vocabulary is kept, and its weights are the prior's mean.
	Start *mentionpair.Model
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
}

// Train fits a model to the documents.
func (job Job) Train(ctx context.Context, documents []Document) (*mentionpair.Model, error) {
	set, err := mentionpair.Select(job.Features)
	if err != nil {
		return nil, err
	}
	sample, values := collect(set, documents, job.Window)
	if len(values) == 0 {
		return nil, resolver.ErrNoPairs
	}
	model, err := job.model(values)
	if err != nil {
		return nil, err
	}
	positions, mean := make([]int32, len(values)), make([]float64, len(model.Weights))
	for number, v := range values {
		positions[number] = int32(model.Find(v.Key))
	}
	sample.Renumber(positions)
	for i, w := range model.Weights {
		mean[i] = float64(w)
	}
	weights, err := maxent.Fit(ctx, sample, mean, job.Settings, job.Jobs)
	for i, w := range weights {
		model.Weights[i] = float32(w)
	}
	return model, err
}

// counted is a value of a feature, with the number of instances that have it.
type counted struct {
	mentionpair.Value
	uses int
}

// collect returns the instances, with features that are indices of the values.
func collect(set *mentionpair.Set, documents []Document, window int) (sample *maxent.Sample, values []counted) {
	var active []mentionpair.Value
	var numbers []int32
	sample, numberOf := new(maxent.Sample), map[uint64]int32{}
	for _, d := range documents {
		for pair, positive := range d.Instances(window) {
			active, numbers = set.Values(active[:0], pair), numbers[:0]
			for _, v := range active {
				number, known := numberOf[v.Key]
				if !known {
					number, values = int32(len(values)), append(values, counted{Value: v})
					numberOf[v.Key] = number
				}
				values[number].uses++
				numbers = append(numbers, number)
			}
			sample.Add(numbers, positive)
		}
	}
	return sample, values
}

// model returns a copy of the one to start from, or else a new one for the values.
func (job Job) model(values []counted) (*mentionpair.Model, error) {
	if job.Start != nil {
		model := *job.Start
		model.BestFirst, model.Window, model.Weights = job.BestFirst, job.Window, slices.Clone(model.Weights)
		return &model, nil
	}
	var keys []uint64
	for _, v := range values {
		if !v.Composite || v.uses >= job.MinCount {
			keys = append(keys, v.Key)
		}
	}
	if keys == nil {
		return nil, resolver.ErrNoPairs
	}
	return mentionpair.New(job.Config, keys)
}
