package limeric

import "limeric/internal/doc"

// Cast is what a first pass learns of a whole book. Given as Hints.Cast it takes the place of that pass, so
// it can be corrected, or handed to a stream.
type Cast struct {
	Characters []Character
	// Sections are in order, and each runs to the next. With none, [Model.Resolve] finds them.
	Sections []CastSection
}

// Character is someone in a [Cast]. Several with one Name are one character.
type Character struct {
	// Name becomes the entity's.
	Name string
	// Aliases are what the text calls them. One that several share goes to whichever was mentioned last.
	Aliases []string
	// Gender is as an [Entity]'s.
	Gender string
	// Sections, unless it is nil, has the numbers of the only sections in which the Aliases hold. They
	// count from 1.
	Sections []int
}

// CastSection is where a [Section] starts, and who narrates it.
type CastSection struct {
	Kind, Title string
	// Line counts the text's lines from 1. Unless Opening is empty, it is an error where other words start there.
	Line    int
	Opening string
	// Narrator is a character's name or alias, or "narrator 2" and so on for one who has none. All
	// sections where it is empty have one narrator.
	Narrator string
}

func newCast(c *doc.Cast) *Cast {
	if c == nil {
		return nil
	}
	return &Cast{
		each(c.Characters, func(c *doc.Character) Character { return Character(*c) }),
		each(c.Sections, func(s *doc.CastSection) CastSection {
			return CastSection{string(s.Kind), s.Title, s.Line, s.Opening, s.Narrator}
		}),
	}
}

func (c *Cast) internal() *doc.Cast {
	if c == nil {
		return nil
	}
	return &doc.Cast{
		Characters: each(c.Characters, func(c *Character) doc.Character { return doc.Character(*c) }),
		Sections: each(c.Sections, func(s *CastSection) doc.CastSection {
			return doc.CastSection{
				Kind: doc.SectionKind(s.Kind), Title: s.Title, Line: s.Line, Opening: s.Opening, Narrator: s.Narrator,
			}
		}),
	}
}
