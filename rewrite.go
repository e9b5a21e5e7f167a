package limeric

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
	"limeric/internal/rewrite/redact"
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
	// ChunkSize, unless it is zero, cuts the text into chunks of at most that many code points. It sets
	// Descriptions, and an empty OncePer then replaces only an entity's first reference in each chunk.
	ChunkSize int
	// Redact has the types, such as "person", whose names give way to placeholders. The result's Document
	// is then the redacted one, with an entity for each placeholder. It sets Descriptions.
	Redact []string
	// RedactionTable asks for what undoes that.
	RedactionTable bool
}

// Rewrite is a document with its pronouns replaced.
type Rewrite struct {
	// Document has the original text, unless that was redacted.
	*Document
	Rewritten string
	// Edits are in reading order, and do not overlap. Nothing else has changed.
	Edits []Edit
	// Turns are those of [Model.RewriteTurns], rewritten.
	Turns []Turn
	// Chunks needs RewriteOptions.ChunkSize. They are in order, with only blanks between them.
	Chunks []Chunk
	// RedactionTable is nil unless the options ask for it.
	RedactionTable *RedactionTable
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

// Chunk is a piece of the text that stands alone.
type Chunk struct {
	Span
	Rewritten string
}

// RedactionTable undoes the redaction of one text. In JSON it is a line of the command's table.
type RedactionTable struct{ table redact.Table }

// Restore returns the original for the redacted text. In any other text, such as an answer about that one,
// it puts a name for each placeholder.
func (t *RedactionTable) Restore(text string) string { return t.table.Restore(text) }

// MarshalJSON implements [json.Marshaler].
func (t *RedactionTable) MarshalJSON() ([]byte, error) { return json.Marshal(t.table) }

// UnmarshalJSON implements [json.Unmarshaler].
func (t *RedactionTable) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &t.table) }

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
	switch err := doc.CheckTypes(opts.Redact); {
	case err != nil:
		return nil, fmt.Errorf("limeric: Redact %w", err)
	case opts.RedactionTable && len(opts.Redact) == 0:
		return nil, errors.New("limeric: RedactionTable needs Redact")
	case opts.ChunkSize < 0:
		return nil, fmt.Errorf("limeric: ChunkSize is %d, and must not be negative", opts.ChunkSize)
	}
	s, err := m.prepare(d, &opts.Options)
	if err != nil {
		return nil, err
	}
	s.Rewriting = rewrite.Options{
		MinConfidence: cmp.Or(opts.MinConfidence, rewrite.DefaultConfidence), OncePer: rewrite.Scope(opts.OncePer),
		Descriptions: opts.Descriptions, Dialogue: opts.Dialogue, Annotate: opts.Annotate, ChunkSize: opts.ChunkSize,
	}
	if opts.MinConfidence == 0 {
		s.Rewriting.FollowUpConfidence = rewrite.DefaultFollowUpConfidence
	}
	s.Redact, s.RedactionTable = opts.Redact, opts.RedactionTable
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
	out.Turns = each(d.Turns, func(t *doc.Turn) Turn {
		return Turn{t.Speaker, rewrite.ApplyWithin(d.Text, t.Span, result.Edits)}
	})
	out.Chunks = each(result.Chunks, func(c *rewrite.Chunk) Chunk { return Chunk{newSpan(c.Span), c.Rewritten} })
	if result.Table != nil {
		out.RedactionTable = &RedactionTable{*result.Table}
	}
	return out, nil
}
