package limeric

import (
	"context"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/words"
	"limeric/internal/lang/english"
)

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
	return m.resolve(ctx, joinTurns(turns), opts)
}

func joinTurns(turns []Turn) *doc.Document {
	var c doc.Conversation
	for _, t := range turns {
		c.Add(t.Speaker, t.Text)
	}
	return &doc.Document{Text: c.Text(), Turns: c.Turns}
}

// ResolveWords finds the entities of a text that is already split into sentences of words, none of
// them empty. The document's text is the words joined by spaces, and the sentences by line breaks.
func (m *Model) ResolveWords(ctx context.Context, sentences [][]string, opts *Options) (*Document, error) {
	d := &doc.Document{}
	for i, forms := range sentences {
		if len(forms) == 0 || slices.Contains(forms, "") {
			return nil, fmt.Errorf("limeric: sentence %d is empty, or has an empty word", i)
		}
		word := func(form *string) doc.Word { return doc.Word{Form: *form, Head: doc.Root} }
		d.Sentences = append(d.Sentences, &doc.Sentence{Words: each(forms, word)})
	}
	d.Text = words.Join(d.Sentences)
	for _, s := range d.Sentences {
		for i := range s.Words {
			s.Words[i].Form = words.Unescape(s.Words[i].Form)
		}
	}
	return m.resolve(ctx, d, opts)
}

func (m *Model) resolve(ctx context.Context, d *doc.Document, opts *Options) (*Document, error) {
	s, err := m.prepare(d, opts)
	if err != nil {
		return nil, err
	}
	if err := s.Resolve(ctx, d); err != nil {
		return nil, wrap(ctx, err)
	}
	return newDocument(d), nil
}

// IsForeign reports whether a text is plainly not English. The models read any text, and give
// wrong results for such a one.
func IsForeign(text string) bool { return english.IsForeign(text) }

// wrap leaves the error of ctx as it is.
func wrap(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("limeric: %w", err)
}
