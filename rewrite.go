package limeric

import (
	"cmp"
	"context"
	"fmt"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
)

// Scope is a stretch of text in which an entity needs its name once.
type Scope string

// The scopes.
const (
	ScopeMention   Scope = "mention"
	ScopeSentence  Scope = "sentence"
	ScopeParagraph Scope = "paragraph"
)

// RewriteOptions adjusts one call. A nil *RewriteOptions is the same as the zero value.
type RewriteOptions struct {
	Options
	// MinConfidence is the least confidence of a replacement, up to 1. Zero is the default
	// that "limeric rewrite" has, and a negative number is none.
	MinConfidence float64
	// OncePer replaces only an entity's first reference in each scope. Empty is ScopeMention.
	OncePer Scope
	// Descriptions also replaces "the company", where the entity has a proper name.
	Descriptions bool
	// Dialogue also replaces "I" and "you" in quotations, and after a label such as "Ana:".
	Dialogue bool
	// Annotate keeps each reference, and adds the name: "she [Priya]".
	Annotate bool
}

// Rewrite is a document with its pronouns replaced.
type Rewrite struct {
	// Document has the original text.
	*Document
	Rewritten string
	// Edits are in reading order, and do not overlap. Nothing else has changed.
	Edits []Edit
	// Unresolved are the pronouns that seem to refer, but were left, in reading order.
	Unresolved []Unresolved
}

// Unresolved is a pronoun that was left.
type Unresolved struct {
	// Text is the bytes of the span, which is in the original.
	Text string
	Span
	// Reason is "unsure", "no_antecedent", "no_name", "grammar" or "markup".
	Reason string
	// Confidence is that of its best name where the reason is "unsure", and is otherwise zero.
	Confidence float64
}

// Edit replaces a reference, or a verb that agrees with one.
type Edit struct {
	// Text is the bytes of the span, which is in the original.
	Text string
	Span
	Replacement string
	// Entity is the reference's index in Document.Entities, or [Unreported].
	Entity int
	// Confidence is the probability that the name is right.
	Confidence float64
}

// Rewrite replaces a text's third-person pronouns with the names of their entities, and
// keeps the sentences grammatical. It leaves those that it is unsure of, or has no name for.
func (m *Model) Rewrite(ctx context.Context, text string, opts *RewriteOptions) (*Rewrite, error) {
	return m.rewrite(ctx, &doc.Document{Text: text}, opts)
}

// RewriteTurns is [Model.Rewrite] for a conversation. Its text is the turns joined by line breaks.
func (m *Model) RewriteTurns(ctx context.Context, turns []Turn, opts *RewriteOptions) (*Rewrite, error) {
	return m.rewrite(ctx, joinTurns(turns), opts)
}

func (m *Model) rewrite(ctx context.Context, d *doc.Document, opts *RewriteOptions) (*Rewrite, error) {
	opts = cmp.Or(opts, &RewriteOptions{})
	switch opts.OncePer {
	case "", ScopeMention, ScopeSentence, ScopeParagraph:
	default:
		return nil, fmt.Errorf("limeric: unknown scope %q", opts.OncePer)
	}
	if !(opts.MinConfidence <= 1) {
		return nil, fmt.Errorf("limeric: MinConfidence is %v, and must be at most 1", opts.MinConfidence)
	}
	s, err := m.prepare(d, &opts.Options)
	if err != nil {
		return nil, err
	}
	s.Rewriting = rewrite.Options{
		MinConfidence: cmp.Or(opts.MinConfidence, rewrite.DefaultConfidence), OncePer: rewrite.Scope(opts.OncePer),
		Descriptions: opts.Descriptions, Dialogue: opts.Dialogue, Annotate: opts.Annotate,
	}
	result, err := s.Rewrite(ctx, d)
	if err != nil {
		return nil, wrap(ctx, err)
	}
	out := &Rewrite{Document: newDocument(d), Rewritten: rewrite.Apply(d.Text, result.Edits)}
	out.Edits = each(result.Edits, func(e *rewrite.Edit) Edit {
		return Edit{d.Slice(e.Span), newSpan(e.Span), e.Replacement, e.Entity, e.Confidence}
	})
	for _, l := range result.Left {
		if l.Unresolved() {
			out.Unresolved = append(out.Unresolved, Unresolved{d.Slice(l.Span), newSpan(l.Span), string(l.Reason), l.Confidence})
		}
	}
	return out, nil
}
