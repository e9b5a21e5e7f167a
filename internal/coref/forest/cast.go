package forest

import (
	"slices"

	"limeric/internal/coref/mention"
)

// Alias is a name that an entity has gone by, and how often.
type Alias struct {
	mention.PersonalName
	Uses int
}

const (
	maxAliases = 10
	maxApart   = 24
)

// Cast is what tells one character of a story from the others.
type Cast struct {
	// Aliases are the most used names.
	Aliases []Alias
	// Apart has the keys of the names that were lately used for someone else in one
	// sentence with this one's.
	Apart []uint64
	// Narrates is set on the "I" of the narration. Narrated counts the times that the
	// narration has named the entity, Called those that a speaker has called it by name,
	// and CalledAsNarrator those of them that answer the narrator.
	Narrates                           bool
	Narrated, Called, CalledAsNarrator int
	// Things counts the names that the annotator took for neither a person nor an animal.
	Things int
	// masculine and feminine weigh the mentions that show each gender.
	masculine, feminine int
}

// Uses is how many of the entity's mentions have had a name that it still knows.
func (c *Cast) Uses() (n int) {
	for _, a := range c.Aliases {
		n += a.Uses
	}
	return n
}

// Told reports whether the narration tells of the entity, which then is not its "I". A few
// times may be quotations that were missed.
func (c *Cast) Told() bool { return 5*c.Narrated > c.Uses() }

// use puts a new name in the place of the least used.
func (c *Cast) use(name Alias) {
	switch i := slices.IndexFunc(c.Aliases, func(a Alias) bool { return a.Key == name.Key }); {
	case i >= 0:
		c.Aliases[i].Uses += name.Uses
	case len(c.Aliases) < maxAliases:
		c.Aliases = append(c.Aliases, name)
	default:
		least := slices.MinFunc(c.Aliases, func(a, b Alias) int { return a.Uses - b.Uses })
		c.Aliases[slices.Index(c.Aliases, least)] = name
	}
}

func (c *Cast) join(other *Cast) {
	for _, a := range other.Aliases {
		c.use(a)
	}
	c.Apart, c.Narrates = remember(c.Apart, maxApart, other.Apart...), c.Narrates || other.Narrates
	c.Narrated, c.Called = c.Narrated+other.Narrated, c.Called+other.Called
	c.CalledAsNarrator += other.CalledAsNarrator
	c.Things += other.Things
	c.masculine, c.feminine = c.masculine+other.masculine, c.feminine+other.feminine
}

// cast notes what m, which e has just gained at the top, tells of who is who.
func (f *Forest) cast(m *mention.Mention, e *Entity) {
	if m.Quoted {
		f.quoted++
	}
	if m.Narrates() {
		e.Narrates, f.narrator = true, e
	}
	if m.Personal.Key != 0 {
		f.name(m, e)
	}
	if f.limits.Mentions > 0 {
		e.weighGender(m)
	}
}

func (f *Forest) name(m *mention.Mention, e *Entity) {
	e.use(Alias{m.Personal, 1})
	if m.Animacy == mention.Inanimate {
		e.Things++
	}
	switch {
	case m.Speaker == mention.Narrator:
		if m.Clause >= 0 && m.Role < mention.Predicate && m.Role != mention.Appositive {
			e.Narrated++
		}
	case m.Hears == m.Speaker:
		if e.Called++; f.narrator != nil && slices.Contains(f.narrator.Speaks, m.Listener) &&
			!slices.Contains(f.narrator.Speaks, m.Speaker) {
			e.CalledAsNarrator++
		}
	}
	for other := e.deeper; other != nil && other.Last().Sentence == m.Sentence && named(m); other = other.deeper {
		last := other.Last()
		if named(last) && last.Speaker == m.Speaker && !last.Overlaps(m.Span) && last.Personal.First != m.Personal.First {
			e.Apart, other.Apart = remember(e.Apart, maxApart, last.FullName), remember(other.Apart, maxApart, m.FullName)
		}
	}
}

// named holds for a person's name that refers, and does not say what someone is called.
func named(m *mention.Mention) bool {
	return m.Personal.Key != 0 && m.Type == mention.TypePerson && m.Role != mention.Predicate &&
		m.Role != mention.Appositive && !m.Parenthetical
}

// EndNarration makes the narrator a character like any other, as someone else narrates from here on.
func (f *Forest) EndNarration() {
	if e := f.narrator; e != nil {
		e.Narrates, f.narrator = false, nil
		e.Speaks = slices.DeleteFunc(e.Speaks, func(v mention.VoiceID) bool { return v == mention.Narrator })
	}
}

// Latest returns that of several hints whose entity was mentioned last, unless it is in m's own sentence under
// a fuller name. Where none has been mentioned, it is the first.
func (f *Forest) Latest(hints []*mention.Hint, m *mention.Mention) *mention.Hint {
	best, latest := hints[0], -1
	for _, h := range hints {
		if e := f.hinted[h]; e != nil {
			at := e.Last().Index + 1
			if d := e.Described; d != nil && d.Sentence == m.Sentence && d.Speaker == m.Speaker && d.FullName != m.FullName {
				at = 0
			}
			if at > latest {
				best, latest = h, at
			}
		}
	}
	return best
}

// storyMentions is how many quoted mentions show that a text marks its speech.
const storyMentions = 24

// Narrator returns the "I" of the narration, or nil. In a text that does not mark
// speech, such as a transcript with no names, there may be several, and it is nil.
func (f *Forest) Narrator() *Entity {
	if f.quoted < storyMentions {
		return nil
	}
	return f.narrator
}
