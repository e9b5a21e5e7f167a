// Package service is the one path from a document to its entities or edits, for the command,
// the server and the public API. It applies the caller's settings, overruled by the document's own.
//
// It imports no reader or writer, whose dependencies the public API must not have.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"limeric/internal/coref/hint"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/network"
	"limeric/internal/nn/mlp"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/text/annotate"
)

// Resolver finds entities, as pipeline.Model does.
type Resolver interface {
	Resolve(context.Context, *doc.Document, pipeline.Options) error
	Stream(context.Context, io.Reader, pipeline.StreamOptions) iter.Seq2[[]doc.Record, error]
	ChooseScheme(name string) (scorer.Scheme, error)
}

// Model is what a service needs of a model.
type Model struct {
	Resolver
	// Annotator parses the names that a rewrite puts in.
	Annotator *annotate.Annotator
	// Replacements tells whether they are right, and may be nil.
	Replacements *mlp.Classifier
}

// ModelOf returns those parts of m.
func ModelOf(m *pipeline.Model) Model { return Model{m, m.Annotator, m.Replacements} }

// Casts returns the cast that the caller has for a document, or nil.
type Casts func(id string) *doc.Cast

// Service is a model with its settings. Once they are set, it is safe for concurrent use.
type Service struct {
	Model Model
	// BuiltIn gives the model for a document that names one. With nil, Model serves for all.
	BuiltIn func(name string) (Model, error)
	// ParseMarkup finds the prose of a document whose options name its markup.
	ParseMarkup func(language, text string) (*doc.Markup, error)
	// Defaults has no Hints. Its Roster holds for every document, together with its own.
	Defaults  pipeline.Options
	Rewriting rewrite.Options
	// Casts may be nil.
	Casts Casts
	// Redact has the types whose names a rewrite hides, and RedactionTable asks for what undoes that.
	Redact         []string
	RedactionTable bool
	// Spans sets Document.Detailed.
	Spans bool
	// Network fills Document.Network.
	Network bool
	// ReadAhead lets a stream end with its context while the input is silent.
	ReadAhead bool
}

// Stream resolves a plain text as it arrives. Of its document d, only the id, the context and the
// hints are read. With offsets, records count the units that it gives, and otherwise bytes.
func (s *Service) Stream(
	ctx context.Context, d *doc.Document, text io.Reader, offsets func(text string) func(offset int) int,
) iter.Seq2[[]doc.Record, error] {
	opts := pipeline.StreamOptions{
		Options: s.Defaults, ID: d.ID, Context: d.Context, ReadAhead: s.ReadAhead, Counter: offsets,
	}
	opts.Hints, opts.ContextTurns = s.hintsFor(d), d.ContextTurns
	return s.Model.Stream(ctx, text, opts)
}

func (s *Service) hintsFor(d *doc.Document) doc.Hints {
	hints := d.Options.Hints
	if hints.Cast == nil && s.Casts != nil {
		hints.Cast = s.Casts(d.ID)
	}
	return hints
}

// Resolve replaces the coreference that d came with by the model's. Where the
// document's options are at fault, the error is a *fault.Error.
func (s *Service) Resolve(ctx context.Context, d *doc.Document) error {
	if d.Options.Redact != nil {
		return invalid(d, errors.New(`the option "redact" is for rewrite: resolve would show every name`))
	}
	prose, err := s.proseOf(d)
	if err != nil {
		return err
	}
	defer d.Adopt(prose)
	return s.resolve(ctx, prose)
}

// proseOf is d.Prose, once the markup that d's options tell of has been found.
func (s *Service) proseOf(d *doc.Document) (*doc.Document, error) {
	own, given := &d.Options, s.Defaults.GivenMentions
	overrule(&given, own.GivenMentions)
	// The spans that a caller gives count in the text as it is.
	hasSpans := given || d.Sentences != nil || own.Hints.HasSpans()
	switch guessed := own.Markup == doc.MaybeHTML; {
	case own.Markup == "" || guessed && (hasSpans || s.ParseMarkup == nil):
		return d.Prose(), nil
	case !guessed && (hasSpans || d.Turns != nil):
		const message = "a text in %s can have no turns, sentences, given mentions or spans in its hints"
		return nil, invalid(d, fmt.Errorf(message, own.Markup))
	}
	var err error
	if d.Markup, err = s.ParseMarkup(own.Markup, d.Text); err != nil {
		code := fault.CodeOf(err, fault.Malformed)
		return nil, &fault.Error{Code: code, ID: d.ID, Origin: d.Origin, Err: cmp.Or(errors.Unwrap(err), err)}
	}
	return d.Prose(), nil
}

// modelFor returns the model that d names, or else the service's.
func (s *Service) modelFor(d *doc.Document) (Model, error) {
	if d.Options.Model == "" || s.BuiltIn == nil {
		return s.Model, nil
	}
	model, err := s.BuiltIn(d.Options.Model)
	if err != nil {
		return model, invalid(d, err)
	}
	return model, nil
}

func (s *Service) resolve(ctx context.Context, d *doc.Document) error {
	opts, own := s.Defaults, &d.Options
	d.Detailed = s.Spans
	overrule(&opts.Singletons, own.Singletons)
	overrule(&opts.GivenMentions, own.GivenMentions)
	overrule(&opts.Explain, own.Explain)
	overrule(&opts.Profiles, own.Profiles)
	overrule(&d.Detailed, own.Spans)
	model, err := s.modelFor(d)
	if err != nil {
		return err
	}
	if own.Model != "" && s.BuiltIn != nil {
		// The caller's scheme is for the models that have a choice.
		if _, err := model.ChooseScheme(opts.Scheme); err != nil {
			opts.Scheme = ""
		}
	}
	opts.Scheme, opts.Hints = cmp.Or(own.Scheme, opts.Scheme), s.hintsFor(d)
	var extents givenExtents
	if mentions := ForgetCoreference(d); opts.GivenMentions {
		d.Entities, extents = standIns(mentions)
	}
	if err = model.Resolve(ctx, d, opts); hint.Is(err) || errors.Is(err, scorer.ErrScheme) {
		return invalid(d, err)
	}
	if err == nil && opts.GivenMentions {
		extents.restore(d.Entities)
	}
	wantsNetwork := s.Network
	if overrule(&wantsNetwork, own.Network); err == nil && wantsNetwork {
		d.Network = network.Of(d)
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
