// Package service resolves a document as a command or a server does: with the
// caller's settings, overruled by the document's own.
package service

import (
	"cmp"
	"context"
	"errors"

	"limeric/internal/coref/hint"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/markdown"
	"limeric/internal/format/position"
	"limeric/internal/pipeline"
)

// Resolver is what a service needs of a model.
type Resolver interface {
	Resolve(context.Context, *doc.Document, pipeline.Options) error
}

// Service is a model with its settings. Once they are set, it is safe for concurrent use.
type Service struct {
	Model Resolver
	// BuiltIn gives the model for a document that names one. With nil, Model serves for all.
	BuiltIn func(name string) (Resolver, error)
	// Defaults has no Hints. Its Roster holds for every document, together with its own.
	Defaults pipeline.Options
	Offsets  position.Unit
	// Spans sets Document.Detailed.
	Spans bool
}

// Resolve replaces the coreference that d came with by the model's. Where the
// document's options are at fault, the error is a *fault.Error.
func (s *Service) Resolve(ctx context.Context, d *doc.Document) error {
	prose, err := s.proseOf(d)
	if err != nil {
		return err
	}
	defer d.Adopt(prose)
	return s.resolve(ctx, prose)
}

// proseOf is d.Prose, once the markup that d's options tell of has been found.
func (s *Service) proseOf(d *doc.Document) (*doc.Document, error) {
	own, given := jsonl.OptionsOf(d), s.Defaults.GivenMentions
	if own.From != "markdown" {
		return d.Prose(), nil
	}
	if overrule(&given, own.GivenMentions); given || d.Turns != nil || d.Sentences != nil || own.Hints != nil && own.Hints.HasSpans() {
		return nil, invalid(d, errors.New(`"from": "markdown" needs a plain "text", with no turns, sentences, given mentions or spans in its hints`))
	}
	var err error
	if d.Markup, err = markdown.Parse(d.Text); err != nil {
		return nil, &fault.Error{Code: fault.TooLarge, ID: d.ID, Origin: d.Origin, Err: errors.Unwrap(err)}
	}
	return d.Prose(), nil
}

func (s *Service) resolve(ctx context.Context, d *doc.Document) (err error) {
	model, opts, own := s.Model, s.Defaults, jsonl.OptionsOf(d)
	d.Detailed = s.Spans
	overrule(&opts.Singletons, own.Singletons)
	overrule(&opts.GivenMentions, own.GivenMentions)
	overrule(&opts.Explain, own.Explain)
	overrule(&d.Detailed, own.Spans)
	if own.Model != "" && s.BuiltIn != nil {
		if model, err = s.BuiltIn(own.Model); err != nil {
			return err
		}
		// The caller's scheme is for the models that have a choice.
		if m, ok := model.(*pipeline.Model); ok && m.Encoding == nil {
			opts.Scheme = ""
		}
	}
	opts.Scheme = cmp.Or(own.Scheme, opts.Scheme)
	if own.Hints != nil {
		if opts.Hints, err = own.Hints.Place(jsonl.OffsetsOf(d, s.Offsets)); err != nil {
			return invalid(d, err)
		}
	}
	var extents format.Extents
	if mentions := format.ForgetCoreference(d); opts.GivenMentions {
		d.Entities, extents = format.StandIns(mentions)
	}
	if err = model.Resolve(ctx, d, opts); hint.Is(err) || errors.Is(err, scorer.ErrScheme) {
		return invalid(d, err)
	}
	if err == nil && opts.GivenMentions {
		extents.Restore(d.Entities)
	}
	return err
}

func overrule[T any](setting, own *T) {
	if own != nil {
		*setting = *own
	}
}

func invalid(d *doc.Document, err error) error {
	return &fault.Error{Code: fault.InvalidOption, ID: d.ID, Origin: d.Origin, Err: err}
}
