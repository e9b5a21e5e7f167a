// Package limeric finds which words of an English text refer to the same person
// or thing.
//
// Load a [Model] once, with [Fast], [Accurate] or [Open], and call [Model.Resolve] from as many
// goroutines as you like. The same text, model and options always give the same
// result. Time grows in step with the length of the text.
//
// Offsets in this package count bytes, so text[m.StartByte:m.EndByte] is a
// mention. The text is never changed, and need not be valid UTF-8.
package limeric

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/model/accurate"
	"limeric/model/fast"
)

// Model is a trained resolver. It is immutable, and safe for concurrent use.
type Model struct{ pipeline *pipeline.Model }

// builtIn is not a sync.OnceValues, which would link a model into programs
// that never ask for it.
type builtIn struct {
	once  sync.Once
	model *Model
	err   error
}

func (b *builtIn) open(file []byte) (*Model, error) {
	b.once.Do(func() { b.model, b.err = newModel(pipeline.Open(file)) })
	return b.model, b.err
}

var fastModel, accurateModel builtIn

// Fast returns the default model, which is built into the package. Every call returns
// the same one.
func Fast() (*Model, error) { return fastModel.open(fast.Bytes()) }

// Accurate returns the built-in model that reads with a pretrained encoder. It makes
// fewer mistakes than [Fast], and takes up to 25 times as long. Every call returns the
// same one, and a program that makes no call is built without its 44 MB.
func Accurate() (*Model, error) { return accurateModel.open(accurate.Bytes()) }

// Open reads a model file that training wrote.
func Open(path string) (*Model, error) { return newModel(pipeline.OpenFile(path)) }

func newModel(p *pipeline.Model, err error) (*Model, error) {
	if err != nil {
		return nil, fmt.Errorf("limeric: %w", err)
	}
	return &Model{p}, nil
}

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
	// Hints is what the caller knows. Each call checks and indexes them anew.
	Hints Hints
	// Explain gives a [Decision] for each mention. It takes several times as long.
	Explain bool
	// Scheme is whose conventions the accurate model follows. Empty is the model's own,
	// which for the built-in ones is SchemeOntoNotes.
	Scheme Scheme
	// Jobs is the most cores that a long text may use. Zero is one.
	Jobs int
}

func (o *Options) internal() pipeline.Options {
	if o == nil {
		return pipeline.Options{}
	}
	return pipeline.Options{Singletons: o.Singletons, Explain: o.Explain, Hints: o.Hints.internal(), Scheme: string(o.Scheme), Jobs: o.Jobs}
}

func (o *Options) context() string {
	if o == nil {
		return ""
	}
	return o.Context
}

// Resolve finds the entities of a text. Once ctx is done it stops within a
// paragraph, and returns the error of ctx.
func (m *Model) Resolve(ctx context.Context, text string, opts *Options) (*Document, error) {
	return m.resolve(ctx, &doc.Document{Text: text}, opts)
}

// Turn is what one speaker says in a conversation.
type Turn struct{ Speaker, Text string }

// ResolveTurns finds the entities of a conversation, in which each speaker has an
// "I" of their own. The document's text is the turns joined by line breaks.
func (m *Model) ResolveTurns(ctx context.Context, turns []Turn, opts *Options) (*Document, error) {
	d := &doc.Document{}
	var text strings.Builder
	for i, t := range turns {
		if i > 0 {
			text.WriteByte('\n')
		}
		d.Turns = append(d.Turns, doc.Turn{Span: doc.Span{Start: text.Len(), End: text.Len() + len(t.Text)}, Speaker: t.Speaker})
		text.WriteString(t.Text)
	}
	d.Text = text.String()
	return m.resolve(ctx, d, opts)
}

func (m *Model) resolve(ctx context.Context, d *doc.Document, opts *Options) (*Document, error) {
	d.Context = opts.context()
	if err := m.pipeline.Resolve(ctx, d, opts.internal()); err != nil {
		return nil, wrap(ctx, err)
	}
	return newDocument(d), nil
}

// wrap leaves the error of ctx as it is.
func wrap(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("limeric: %w", err)
}
