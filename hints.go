package limeric

import "limeric/internal/doc"

// Hints is what a caller knows of a text. Hints that conflict are an error.
type Hints struct {
	Entities []EntityHint
	// Mentions are spans that must be mentions, of whichever entity. They are reported
	// even where nothing else refers to it. A stream takes no spans.
	Mentions []Span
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

func (h *Hints) internal() doc.Hints {
	spans := func(all []Span) []doc.Span {
		return each(all, func(s *Span) doc.Span { return doc.Span{Start: s.StartByte, End: s.EndByte} })
	}
	return doc.Hints{Mentions: spans(h.Mentions), Entities: each(h.Entities, func(e *EntityHint) doc.EntityHint {
		return doc.EntityHint{ID: e.ID, Aliases: e.Aliases, Pronouns: e.Pronouns, Type: e.Type, Mentions: spans(e.Mentions)}
	})}
}
