// Package evaluation scores a model on annotated documents, and fits its confidences to them.
package evaluation

import (
	"context"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
	"limeric/internal/pipeline"
)

// Condition is how much of a document's annotation a resolver is given.
type Condition int

// The conditions.
const (
	// PlainText gives the text alone.
	PlainText Condition = iota
	// GivenWords adds words, sentences, paragraphs and speakers.
	GivenWords
	// GivenLayers adds every other layer that the document has, but coreference.
	GivenLayers
)

// Input returns a copy of d that has no more than that.
func (c Condition) Input(d *doc.Document) *doc.Document {
	in := &doc.Document{ID: d.ID, Text: d.Text, Context: d.Context, Entities: d.Entities}
	if c == PlainText {
		return in
	}
	in.Turns = d.Turns
	for _, s := range d.Sentences {
		if c == GivenWords {
			in.Sentences = append(in.Sentences, s.Bare())
		} else {
			in.Sentences = append(in.Sentences, s.Clone())
		}
	}
	return in
}

// Evaluation is a way to score a model, by exact match.
type Evaluation struct {
	Condition                 Condition
	GivenMentions, Singletons bool
	// Scheme is one that the model follows, or empty for its own.
	Scheme string
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
}

// Responses gives none where one fails, since that still has the key's entities.
func (e Evaluation) Responses(ctx context.Context, m *pipeline.Model, docs []*doc.Document) ([]*doc.Document, error) {
	responses := make([]*doc.Document, len(docs))
	err := parallel.Try(ctx, e.Jobs, len(docs), func(i int) error {
		responses[i] = e.Condition.Input(docs[i])
		return m.Resolve(ctx, responses[i], pipeline.Options{
			GivenMentions: e.GivenMentions, Singletons: e.Singletons, Scheme: e.Scheme,
		})
	})
	if err != nil {
		return nil, err
	}
	return responses, nil
}

// Run leaves docs as they are.
func (e Evaluation) Run(ctx context.Context, m *pipeline.Model, docs []*doc.Document) (*metric.Tally, error) {
	responses, err := e.Responses(ctx, m, docs)
	return e.Tally(docs, responses), err
}

// Tally counts each response against the key at its index.
func (e Evaluation) Tally(keys, responses []*doc.Document) *metric.Tally {
	tally := new(metric.Tally)
	for i, response := range responses {
		e.Add(tally, keys[i].Entities, response.Entities)
	}
	return tally
}

// Add counts one document.
func (e Evaluation) Add(tally *metric.Tally, key, response []doc.Entity) {
	if !e.Singletons {
		key, response = metric.WithoutSingletons(key), metric.WithoutSingletons(response)
	}
	tally.Add(key, response)
}

// Report is what "limeric score" would say, for corpora with measures of their own.
func (e Evaluation) Report(ctx context.Context, m *pipeline.Model, keys []*doc.Document) (*evaluate.Report, error) {
	responses, err := e.Responses(ctx, m, keys)
	if err != nil {
		return nil, err
	}
	pairs := make([]align.Pair, len(keys))
	for i, response := range responses {
		pairs[i] = align.Pair{Key: keys[i], Response: response}
	}
	return evaluate.Score(pairs, match.Settings{})
}

// GAP is the F1 on that corpus's rows.
func (e Evaluation) GAP(ctx context.Context, m *pipeline.Model, rows []*doc.Document) (float64, error) {
	report, err := e.Report(ctx, m, rows)
	if err != nil {
		return 0, err
	}
	return report.GAP.Overall().Score().F1, nil
}
