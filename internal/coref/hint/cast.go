package hint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// Cast is a book's cast, checked and indexed.
type Cast struct {
	finder Finder
	// bearers has who goes by each alias, which the finder knows by a hint of its own.
	bearers   map[*mention.Hint]*bearers
	sections  []doc.CastSection
	narrators []*mention.Hint
}

// bearers are those with one alias: in any section under 0, and in some under their numbers.
type bearers map[int]*mention.Hint

func (b bearers) add(section int, h *mention.Hint) {
	switch old := b[section]; {
	case old == nil:
		b[section] = h
	case old == h || slices.Contains(old.Among, h):
	case old.Among == nil:
		b[section] = &mention.Hint{Cast: true, Among: []*mention.Hint{old, h}}
	default:
		old.Among = append(old.Among, h)
	}
}

var pronounsOf = map[string]uint8{
	"": 0, "masculine": 1 << grammar.He, "feminine": 1 << grammar.She, "neuter": 1 << grammar.It,
}

// NewCast indexes a cast beside the caller's other hints. A character who has an alias of one of those is that entity.
func (f *Finder) NewCast(cast *doc.Cast) (*Cast, error) {
	hints, err := f.characters(cast.Characters)
	if err != nil {
		return nil, err
	}
	aliases := new(trie)
	c := &Cast{finder: Finder{aliases: []*trie{aliases}}, bearers: map[*mention.Hint]*bearers{}, sections: cast.Sections}
	for _, character := range cast.Characters {
		for _, section := range character.Sections {
			if section < 1 || section > len(cast.Sections) {
				return nil, errorf("%q has section %d, but there are %d", character.Name, section, len(cast.Sections))
			}
		}
		for _, text := range character.Aliases {
			for _, pieces := range spellings(text) {
				c.add(aliases, pieces, character.Sections, hints[character.Name])
			}
		}
	}
	return c, c.findNarrators(cast, hints)
}

// characters returns each one's hint by name. It is nil for one whose aliases are those of several of the caller's.
func (f *Finder) characters(all []doc.Character) (map[string]*mention.Hint, error) {
	hints, callers := map[string]*mention.Hint{}, map[string][]*mention.Hint{}
	for i, character := range all {
		pronouns, ok := pronounsOf[character.Gender]
		switch {
		case character.Name == "":
			return nil, errorf("character %d has no name", i)
		case !ok:
			return nil, errorf("%q has the gender %q: choose from masculine, feminine and neuter",
				character.Name, character.Gender)
		case hints[character.Name] == nil:
			hints[character.Name] = &mention.Hint{Cast: true, Entity: &doc.EntityHint{Aliases: []string{character.Name}}}
		}
		hints[character.Name].Pronouns |= pronouns
		for _, text := range character.Aliases {
			if !strings.ContainsFunc(text, wordCharacter) {
				return nil, errorf("%q has the alias %q, which has no letter or digit", character.Name, text)
			}
			for _, found := range f.Aliases(doc.Excerpt{Text: text}, doc.Span{End: len(text)}) {
				if found.Len() == len(text) && !slices.Contains(callers[character.Name], found.Hint) {
					callers[character.Name] = append(callers[character.Name], found.Hint)
				}
			}
		}
	}
	for name, own := range callers {
		if hints[name] = own[0]; len(own) > 1 {
			hints[name] = nil
		}
	}
	return hints, nil
}

// spellings are the pieces of an alias, with and without a full stop after its title.
func spellings(text string) [][]string {
	pieces := piecesOf(text)
	switch {
	case len(pieces) < 2 || !english.IsTitle(strings.ToLower(pieces[0])):
		return [][]string{pieces}
	case pieces[1] == "." && len(pieces) > 2:
		return [][]string{pieces, slices.Delete(slices.Clone(pieces), 1, 2)}
	case english.AbbreviationOf(pieces[0]) == english.LeadingAbbreviation:
		return [][]string{pieces, slices.Insert(slices.Clone(pieces), 1, ".")}
	}
	return [][]string{pieces}
}

func (c *Cast) add(aliases *trie, pieces []string, sections []int, h *mention.Hint) {
	if h == nil {
		return
	}
	key := aliases.owner(pieces)
	if key == nil {
		key = new(mention.Hint)
		c.bearers[key] = &bearers{}
		aliases.add(alias{pieces, key})
	}
	if sections == nil {
		sections = []int{0}
	}
	for _, section := range sections {
		c.bearers[key].add(section, h)
	}
}

var unnamed = regexp.MustCompile(`(?i)^` + doc.UnnamedNarrator + `( \d+)?$`)

func (c *Cast) findNarrators(cast *doc.Cast, hints map[string]*mention.Hint) error {
	c.narrators = make([]*mention.Hint, len(cast.Sections))
	several := slices.ContainsFunc(cast.Sections, func(s doc.CastSection) bool { return s.Narrator != "" })
	others := map[string]*mention.Hint{}
	for i, s := range cast.Sections {
		switch {
		case !slices.Contains(doc.SectionKinds[:], s.Kind):
			return errorf("section %d has the unknown kind %q", i+1, s.Kind)
		case s.Line < 1 || i > 0 && s.Line <= cast.Sections[i-1].Line:
			return errorf("section %d starts at line %d, which is not after the one before it", i+1, s.Line)
		}
		h, known := hints[s.Narrator]
		switch name := strings.TrimSuffix(strings.ToLower(s.Narrator), " 1"); {
		case known || !several:
		case s.Narrator == "" || unnamed.MatchString(s.Narrator):
			if name = strings.TrimPrefix(name, doc.UnnamedNarrator); others[name] == nil {
				others[name] = &mention.Hint{Cast: true, Entity: &doc.EntityHint{}}
			}
			h = others[name]
		default:
			name, err := Bearer(cast.Characters, s.Narrator)
			if err != nil {
				return errorf("section %d: %w", i+1, err)
			}
			h = hints[name]
		}
		c.narrators[i] = h
	}
	return nil
}

// Bearer returns the name of the one character who has a name or an alias, in any case.
func Bearer(characters []doc.Character, text string) (name string, err error) {
	same := func(other string) bool { return strings.EqualFold(other, text) }
	if i := slices.IndexFunc(characters, func(c doc.Character) bool { return same(c.Name) }); i >= 0 {
		return characters[i].Name, nil
	}
	for _, c := range characters {
		if slices.ContainsFunc(c.Aliases, same) {
			if name != "" && name != c.Name {
				return "", fmt.Errorf("the narrator %q may be %q or %q: give one of those names", text, name, c.Name)
			}
			name = c.Name
		}
	}
	if name == "" {
		return "", fmt.Errorf(`the narrator %q is no character's name or alias: add a character, or write "narrator 2"`, text)
	}
	return name, nil
}

// Scene returns what the cast says of a passage in the section of that number, which is 0 before the first.
func (c *Cast) Scene(text doc.Excerpt, passage doc.Span, section int) (scene mention.Scene) {
	if len(c.bearers) > 0 {
		for _, found := range c.finder.Aliases(text, passage) {
			all := *c.bearers[found.Hint]
			if found.Hint = all[section]; found.Hint == nil {
				found.Hint = all[0]
			}
			if found.Hint != nil {
				scene.Names = append(scene.Names, found)
			}
		}
	}
	if section > 0 {
		scene.Narrator, scene.Quoted = c.narrators[section-1], c.sections[section-1].Kind == doc.SectionQuotedLetter
	}
	return scene
}

// Opens returns an error unless a text starts as the section of that number does. Only letters count, as a
// spreadsheet may have changed the rest.
func (c *Cast) Opens(section int, text string) error {
	s, letters := c.sections[section-1], func(text string) string {
		return strings.Join(strings.FieldsFunc(english.Fold(text), func(r rune) bool { return r < 'a' || r > 'z' }), "")
	}
	if text = text[:min(len(text), 16*len(s.Opening))]; !strings.HasPrefix(letters(text), letters(s.Opening)) {
		return errorf("the cast is of another text: line %d does not start with %.60q, as its section %d does. "+
			"Delete the rows of its sections to use its characters alone", s.Line, s.Opening, section)
	}
	return nil
}
