package perceptron

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/feature"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
	"limeric/internal/train/resolver"
)

// recordedPairs bounds the pairs of a mention and a candidate whose features are kept
// between epochs, at about 60 bytes each. The rest are worked out anew each time.
const recordedPairs = 24 << 20

// dataset is a corpus made ready for the perceptron.
type dataset struct {
	sequences []*sequence
	documents []*doc.Document
	// frequency counts the uses of each word.
	frequency map[uint64]int
	// design is the one whose features are recorded.
	design linear.Design
}

func newDataset(ctx context.Context, t *resolver.Trainer, room int) (*dataset, error) {
	if slices.ContainsFunc(t.Corpora, func(c corpus.Corpus) bool { return c.Coverage != corpus.Everything }) {
		return nil, errors.New(t.Name + " follows the right moves, so it needs documents in which every entity is annotated")
	}
	c, examples := &dataset{frequency: map[uint64]int{}}, make([]*example.Example, len(t.Sources))
	parallel.For(t.Jobs, len(t.Sources), func(i int) {
		examples[i] = t.Prepare(ctx, t.Sources[i].Corpus, t.Sources[i].Document, t.GivenMentions)
		examples[i].Contexts = nil // Only a network reads them.
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for i, e := range examples {
		l := &sequence{Example: e, config: t.Candidates, recorded: mostPairs(e) <= room}
		if l.recorded {
			room -= mostPairs(e)
		}
		c.sequences, c.documents = append(c.sequences, l), append(c.documents, t.Sources[i].Document)
		for _, s := range t.Sources[i].Document.Sentences {
			for _, w := range s.Words {
				c.frequency[hash.String(english.Fold(w.Form))]++
			}
		}
	}
	if start, ok := t.Start().(*linear.Model); ok {
		c.design.Lifespan = start.Lifespan
	} else {
		c.design.Lifespan = fitLifespan(examples)
	}
	return c, nil
}

// linearDesign is all but the lifespan coefficients.
func linearDesign(r resolver.Recipe, library *verbs.Library) (d linear.Design, err error) {
	if d.Features, err = webster.Select(r.Features); err != nil {
		return d, err
	}
	if d.Prefixes, err = linear.ParsePrefixes(r.Prefixes); err != nil {
		return d, err
	}
	if library == nil {
		library = new(verbs.Library)
	}
	d.Verbs = library.Only(d.Features.Resources()...)
	return d, d.Check()
}

// record makes d the design whose steps the sequences give.
func (c *dataset) record(ctx context.Context, d linear.Design, jobs int) error {
	before := c.design.Verbs
	d.Lifespan = c.design.Lifespan
	c.design = d
	stale := func(f *webster.Feature) bool { return f.Resource != nil && !d.Verbs.Same(before, *f.Resource) }
	parallel.For(jobs, len(c.sequences), func(i int) { c.sequences[i].record(ctx, &c.design, stale) })
	return ctx.Err()
}

// untrained returns a model of the design, with the open values that occur. A word's
// text must be frequent among all the training words. Of the countless pairs of frames,
// only those of right moves are kept.
func (c *dataset) untrained(ctx context.Context, minCount int) (*linear.Model, error) {
	features, open := c.design.Features, map[linear.Value]bool{}
	add := func(f *webster.Feature, value uint64) bool {
		const noWord = 0
		if f.Values != feature.Open ||
			strings.HasSuffix(f.Name, "-text") && value != noWord && c.frequency[value] < minCount {
			return false
		}
		open[linear.Value{Feature: f, Value: value}] = true
		return true
	}
	for _, l := range c.sequences {
		l.steps(ctx, &c.design, func(s *step) {
			for j, f := range features.Anaphor {
				add(f, s.Anaphor[j])
			}
			for j, f := range features.Antecedent {
				add(f, s.profile[j])
			}
			for j, f := range features.Sparse {
				for _, hit := range s.Sparse[j] {
					if (f.Resource == nil || hit.Candidate == s.gold-1) && !add(f, hit.Value) {
						open[linear.Value{Feature: f, Value: hit.Backoff}] = true
					}
				}
			}
		})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return linear.New(c.design, slices.Collect(maps.Keys(open)), webster.NewGlossary(c.documents, c.design.Verbs))
}
