package service

import (
	"cmp"
	"context"
	"errors"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
	"limeric/internal/rewrite/redact"
)

// Rewritten is the edits of a document.
type Rewritten struct {
	rewrite.Result
	// Table is nil unless a redaction was asked for it.
	Table *redact.Table
}

// Rewrite resolves d, and returns the edits that rewrite it. A document to redact is first replaced by
// one without the names.
func (s *Service) Rewrite(ctx context.Context, d *doc.Document) (Rewritten, error) {
	opts, own := s.Rewriting, &d.Options
	redacting := len(s.Redact)+len(own.Redact) > 0
	overrule(&opts.ChunkSize, own.ChunkSize)
	opts.Descriptions = opts.Descriptions || opts.ChunkSize > 0 || redacting
	if own.MinConfidence != nil {
		opts.MinConfidence, opts.FollowUpConfidence = *own.MinConfidence, 0
	}
	overrule(&opts.Descriptions, own.Descriptions)
	overrule(&opts.Dialogue, own.Dialogue)
	overrule(&opts.Annotate, own.Annotate)
	opts.OncePer = cmp.Or(rewrite.Scope(own.OncePer), opts.OncePer)
	if opts.ChunkSize > 0 {
		opts.OncePer = cmp.Or(opts.OncePer, rewrite.EachChunk)
	}

	// Words that the input lacked are not written.
	if d.Sentences == nil {
		defer func() { d.Sentences = nil }()
	}
	if redacting {
		return s.redact(ctx, d, opts)
	} else if own.RedactionTable != nil && *own.RedactionTable {
		return Rewritten{}, invalid(d, errors.New(`the option "redaction-table" needs "redact"`))
	}
	result, err := s.edit(ctx, d, opts)
	return Rewritten{Result: result}, err
}

// edit leaves d with its parsed sentences.
func (s *Service) edit(ctx context.Context, d *doc.Document, opts rewrite.Options) (rewrite.Result, error) {
	prose, err := s.proseOf(d)
	if err != nil {
		return rewrite.Result{}, err
	}
	defer d.Adopt(prose)
	model, err := s.modelFor(prose)
	if err != nil {
		return rewrite.Result{}, err
	}
	parsing := *s
	parsing.Defaults.KeepLayers = true
	if opts.Classifier = model.Replacements; opts.Classifier != nil || prose.Context != "" {
		opts.Trace = new(rewrite.Trace)
		parsing.Defaults.Observe = opts.Trace.Observe
	}
	if err := parsing.resolve(ctx, prose); err != nil {
		return rewrite.Result{}, err
	}
	opts.SourceMap = d.Markup
	return rewrite.Document(prose, model.Annotator, opts), nil
}
