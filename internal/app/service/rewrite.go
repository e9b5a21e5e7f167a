package service

import (
	"cmp"
	"context"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
)

// Rewrite resolves d, and returns the edits that rewrite it.
func (s *Service) Rewrite(ctx context.Context, d *doc.Document) (rewrite.Result, error) {
	opts, own := s.Rewriting, &d.Options
	overrule(&opts.MinConfidence, own.MinConfidence)
	overrule(&opts.Descriptions, own.Descriptions)
	overrule(&opts.Dialogue, own.Dialogue)
	overrule(&opts.Annotate, own.Annotate)
	opts.OncePer = cmp.Or(rewrite.Scope(own.OncePer), opts.OncePer)

	// Words that the input lacked are not written.
	if d.Sentences == nil {
		defer func() { d.Sentences = nil }()
	}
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
	if opts.Classifier = model.Replacements; opts.Classifier != nil {
		opts.Trace = new(rewrite.Trace)
		parsing.Defaults.Observe = opts.Trace.Observe
	}
	if err := parsing.resolve(ctx, prose); err != nil {
		return rewrite.Result{}, err
	}
	opts.SourceMap = d.Markup
	return rewrite.Document(prose, model.Annotator, opts), nil
}
