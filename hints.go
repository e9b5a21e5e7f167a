package limeric

import (
	"errors"
	"fmt"

	"limeric/internal/coref/hint"
	"limeric/internal/doc"
)

// Hints is what a caller knows of a text. Hints that conflict are an error.
type Hints struct {
	Entities []EntityHint
	// Mentions are spans that must be mentions, of whichever entity. They are reported
	// even where nothing else refers to it. A stream takes no spans.
	Mentions []Span
	// Cast, unless it is nil, takes the place of the first pass over a book.
	Cast *Cast
}

// EntityHint is an entity that the caller knows. It is reported wherever it has a
// mention, and is never joined with another hint's.
type EntityHint struct {
	// ID is the caller's own, and comes back as Entity.HintID.
	ID string
	// Every occurrence of an alias, as whole words, is a mention of the entity. The text
	// may have capitals where the alias has none, and of aliases that overlap the first
	// and longest counts. The first alias is the entity's name.
	Aliases []string
	// Pronouns are the only third-person ones that may refer to it, as in "she" or
	// "they/them". With none, any may.
	Pronouns []string
	// Type is one of Entity.Type's, or empty.
	Type string
	// Mentions are spans that must be its mentions.
	Mentions []Span
}

// Gazetteer is known entities, checked and indexed once for any number of texts. Its size adds
// nothing to a call's time. It is immutable, and safe for concurrent use.
type Gazetteer struct{ roster *hint.Roster }

// NewGazetteer takes entities that have no Mentions.
func NewGazetteer(entities []EntityHint) (*Gazetteer, error) {
	hints := (&Hints{Entities: entities}).internal()
	if hints.HasSpans() {
		return nil, errors.New("limeric: spans belong to one text: give them in Options.Hints")
	}
	roster, err := hint.NewRoster(hints.Entities)
	if err != nil {
		return nil, fmt.Errorf("limeric: %w", err)
	}
	return &Gazetteer{roster}, nil
}

func (h *Hints) internal() doc.Hints {
	spans := func(all []Span) []doc.Span {
		return each(all, func(s *Span) doc.Span { return s.internal() })
	}
	entities := each(h.Entities, func(e *EntityHint) doc.EntityHint {
		return doc.EntityHint{ID: e.ID, Aliases: e.Aliases, Pronouns: e.Pronouns, Type: e.Type, Mentions: spans(e.Mentions)}
	})
	return doc.Hints{Entities: entities, Mentions: spans(h.Mentions), Cast: h.Cast.internal()}
}
