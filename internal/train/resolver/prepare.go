package resolver

import (
	"context"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
)

// Prepare extracts and labels the mentions of d, and gives it its missing layers on the way.
func (t *Trainer) Prepare(ctx context.Context, c *corpus.Corpus, d *doc.Document, givenMentions bool) *example.Example {
	e := &example.Example{Corpus: c}
	extractor := mention.NewExtractor(t.Base.Lexicon, t.Mentions)
	goldExtractor := mention.NewExtractor(t.Base.Lexicon, mention.Config{})
	extractor.Identify(d.ID)
	goldExtractor.Give(pipeline.Spans(d.Entities))
	if givenMentions {
		extractor.Give(pipeline.Spans(d.Entities))
	}
	var gold []*mention.Mention
	for passage := range t.Base.Passages(ctx, pipeline.Sentences(d)) {
		p := scorer.Passage{Sentences: passage, First: extractor.Sentences()}
		queue := extractor.Passage(passage)
		e.Queue, e.Contexts = append(e.Queue, queue...), append(e.Contexts, p.Contexts(queue)...)
		gold = append(gold, goldExtractor.Passage(passage)...)
	}
	e.Label(gold, d.Entities)
	return e
}
