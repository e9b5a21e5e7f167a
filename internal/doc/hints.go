package doc

import "slices"

// Hints is what a caller knows of a document before it is resolved.
type Hints struct {
	Entities []EntityHint
	// Mentions are spans that must be mentions, of whichever entity.
	Mentions []Span
	// Cast, unless it is nil, takes the place of the first pass.
	Cast *Cast
}

// HasSpans reports whether the hints belong to one text.
func (h Hints) HasSpans() bool {
	return len(h.Mentions) > 0 || slices.ContainsFunc(h.Entities, func(e EntityHint) bool { return len(e.Mentions) > 0 })
}

// EntityHint is an entity that the caller knows.
type EntityHint struct {
	// ID is the caller's own, and Numeric says that it was written as a number.
	ID      string
	Numeric bool
	// Every occurrence of an alias, as whole words, is a mention of the entity. The
	// first alias is its name.
	Aliases []string
	// Pronouns are the only third-person ones that may refer to it, in any of their
	// forms: "she", "they/them". With none, any may.
	Pronouns []string
	// Type is one of Types, or empty.
	Type string
	// Mentions are spans that must be its mentions.
	Mentions []Span
}
