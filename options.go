package limeric

import (
	"cmp"
	"errors"
	"fmt"

	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

// Scheme is a corpus's conventions for what is a mention, and what corefers.
type Scheme string

// The schemes.
const (
	// SchemeOntoNotes keeps an appositive within its mention, and does not link "a judge" in "she is a judge".
	SchemeOntoNotes Scheme = "ontonotes"
	// SchemeGUM links appositives, predicates and indefinite phrases too.
	SchemeGUM Scheme = "gum"
	// SchemeLitBank has only people, places, buildings, vehicles and organisations.
	SchemeLitBank Scheme = "litbank"
)

// Options adjusts one call. A nil *Options is the same as the zero value.
type Options struct {
	// Singletons also reports the entities that are mentioned once.
	Singletons bool
	// Context is earlier text. It is read, and may give an entity its name, but
	// its mentions are not reported.
	Context string
	// ContextTurns is an earlier conversation, in place of Context. A chat message's role is its speaker.
	ContextTurns []Turn
	// Hints is what the caller knows. Each call checks and indexes them anew.
	Hints Hints
	// Gazetteer, unless it is nil, has entities that hold together with those of Hints.
	Gazetteer *Gazetteer
	// Mentions, unless it is nil, has the only mentions there are. The model groups them, and looks for no others.
	Mentions []Span
	// Markup, unless it is nil, has only the text's prose read and rewritten. Offsets are still those of the
	// whole text. It cannot go with turns, words, Mentions, or spans in Hints.
	Markup Markup
	// Explain gives a [Decision] for each mention. It takes several times as long.
	Explain bool
	// Profiles fills each entity's Profile, and Network the document's Network. A stream takes neither.
	Profiles, Network bool
	// Scheme is whose conventions the accurate or the large model follows. Empty is the model's own,
	// which for the built-in ones is SchemeOntoNotes.
	Scheme Scheme
	// Jobs is the most cores that a long text may use. Zero is one.
	Jobs int
}

// Markup finds the prose of a text in a markup language. Package limeric/markup has those that there are.
type Markup func(text string) (*doc.Markup, error)

// prepare gives d the options that belong to a text, and returns the service that has the rest.
func (m *Model) prepare(d *doc.Document, opts *Options) (*service.Service, error) {
	opts = cmp.Or(opts, &Options{})
	s := &service.Service{Model: service.ModelOf(m.pipeline), ReadAhead: opts.Jobs > 1, Defaults: pipeline.Options{
		Singletons: opts.Singletons, GivenMentions: opts.Mentions != nil, Explain: opts.Explain,
		Scheme: string(opts.Scheme), Jobs: opts.Jobs, Profiles: opts.Profiles,
	}}
	s.Network = opts.Network
	if opts.Gazetteer != nil {
		s.Defaults.Roster = opts.Gazetteer.roster
	}
	d.Context, d.Options.Hints = opts.Context, opts.Hints.internal()
	if len(opts.ContextTurns) > 0 {
		if opts.Context != "" {
			return nil, errors.New("limeric: give Context or ContextTurns, and not both")
		}
		earlier := joinTurns(opts.ContextTurns)
		d.Context, d.ContextTurns = earlier.Text, earlier.Turns
	}
	if opts.Markup != nil {
		d.Options.Markup = "markup"
		s.ParseMarkup = func(_, text string) (*doc.Markup, error) { return opts.Markup(text) }
	}
	for _, m := range opts.Mentions {
		if m.StartByte < 0 || m.EndByte <= m.StartByte || m.EndByte > len(d.Text) {
			return nil, fmt.Errorf("limeric: the mention %d-%d is empty, or outside the text of %d bytes",
				m.StartByte, m.EndByte, len(d.Text))
		}
		d.Entities = append(d.Entities, doc.Entity{Mentions: []doc.Mention{{Span: m.internal()}}})
	}
	return s, nil
}
