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
	base := t.Base
	if c != nil && c.Labelled != nil { // A method may have given t.Base a cache, which these would fill.
		base = t.given.For(&t.Design)
	}
	proposer := base.ProposerFor(&t.Design).Begin(&t.Design, pipeline.Setting{GivenMentions: givenMentions})
	for passage := range base.Proposed(ctx, proposer, pipeline.Sentences(d)) {
		p := scorer.Passage{Sentences: passage, First: extractor.Sentences()}
		queue := extractor.Passage(passage)
		e.Queue, e.Contexts = append(e.Queue, queue...), append(e.Contexts, p.Contexts(queue)...)
		gold = append(gold, goldExtractor.Passage(passage)...)
	}
	if e.Label(gold, d.Entities); c != nil && c.Labelled != nil {
		e.Weigh(gold, d.Entities)
	}
	return e
}
