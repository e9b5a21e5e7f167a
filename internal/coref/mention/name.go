package mention

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
)

// PersonalName is a name in the parts that tell one person from another. Any name is
// taken apart so, since only the whole text shows what is a person.
type PersonalName struct {
	// Key is Wording.FullName, and is 0 where there is no name.
	Key uint64
	// First and Last are the outer words. They are the same in a name of one word, which
	// may be a first name or a surname.
	First, Last uint64
	Titled      bool
	Style       grammar.Style
	// Gender is the title's, else that of a first name before a surname.
	Gender grammar.Gender
	// Common says that First is a common first name.
	Common bool
	// Office says that it is a title alone, as "Prime Minister" is, and so needs its article.
	Office bool
}

// Single reports whether the name has one word.
func (n *PersonalName) Single() bool { return n.First == n.Last }

// Has reports whether a word is at either end of the name.
func (n *PersonalName) Has(word uint64) bool { return word == n.First || word == n.Last }

// fullForms has the first names that each name is, or is short for.
var fullForms = sync.OnceValue(func() map[uint64][]uint64 {
	forms := map[uint64][]uint64{}
	for _, family := range english.ShortForms() {
		for _, name := range family {
			forms[hash.String(name)] = append(forms[hash.String(name)], hash.String(family[0]))
		}
	}
	return forms
})

// FullForms returns the first names that First is, or is short for, where it has short forms.
func (n *PersonalName) FullForms() []uint64 {
	if n.Key == 0 {
		return nil
	}
	return fullForms()[n.First]
}

// Familiar reports whether one name starts with a short form of the other's first name.
// Two short forms need not be: Kate and Kitty may well be cousins.
func (n *PersonalName) Familiar(other *PersonalName) bool {
	return n.First != other.First &&
		(slices.Contains(n.FullForms(), other.First) || slices.Contains(other.FullForms(), n.First))
}

// plainlyPersonal holds for a name with a personal title, and for a common first name with
// a surname, unless the annotator has good reason to take that for a company or a place.
func (m *Mention) plainlyPersonal() bool {
	if style := m.Personal.Style; style != grammar.NoStyle {
		return style != grammar.Saint
	}
	namedAfter := m.Certainty > 2 && (m.Type == TypeOrganization || m.Type == TypePlace || m.Type == TypeEvent)
	return m.Personal.Gender != 0 && len(m.NameWords) == 2 && m.Core == m.Alias && !namedAfter
}

// inNickname holds for a nickname between two parts of a name, and for its quotation marks:
// Edward "Ned" Hale.
func (s *sentence) inNickname(word int, within doc.Range) bool {
	for open := max(word-2, within.First+1); open <= word && open+3 < within.End; open++ {
		if s.Tokens[open].Folded == `"` && s.Tokens[open+2].Folded == `"` && s.proper(open-1) && s.proper(open+3) {
			return true
		}
	}
	return false
}

// withoutEpithets takes words such as "Dearest" and "OBE" off a name. Nothing is left of "Sir" alone.
func (s *sentence) withoutEpithets(name doc.Range) doc.Range {
	for name.Len() > 1 && english.IsEpithet(s.Tokens[name.First].Folded) {
		name = s.bareName(doc.Range{First: name.First + 1, End: name.End})
	}
	for name.Len() > 1 && english.Capitalized(s.Words[name.First].Form) &&
		s.Words[name.End-1].Form == s.Tokens[name.End-1].Folded {
		name.End-- // "Mr. Hale lay", mistagged
	}
	for name.Len() > 2 && s.Tokens[name.First].Type == TypePerson && english.PostNominal(s.Words[name.End-1].Form) &&
		acronym(s.Words[name.First+1].Form) == 0 {
		name.End--
	}
	if name.Len() == 1 && english.PassesForName(s.Tokens[name.First].Folded) {
		name.End = name.First
	}
	return name
}

func personalTitle(word string) bool {
	return english.IsHonorific(word) || english.StyleOf(word) != grammar.NoStyle
}

// spelledName returns the folded title and words of a name that is written as one word, or no words.
func spelledName(form string) (title string, words []string) {
	for _, part := range english.NameParts(form) {
		words = append(words, english.Fold(part))
	}
	if words != nil && personalTitle(words[0]) {
		return words[0], words[1:]
	}
	return "", words
}

// name sets what m says of the name that a word of it is in.
func (s *sentence) name(m *Mention, p phrase, word int, arena *keyArena, lex *lexicon.Lexicon) {
	name := s.nameAround(word, p.Range)
	if s.fixParseErrors {
		name = s.withoutEpithets(name)
	}
	m.NameWords = arena.collect(s, name, func(i int) bool {
		return s.spoken(i) && !english.IsCompanyForm(s.Tokens[i].Folded)
	})
	if len(m.NameWords) == 0 {
		return
	}
	m.NameSpan, m.Alias = s.Span(name), s.Span(name)
	first, title := s.Tokens[name.First].Folded, ""
	if before := name.First - 1; p.Has(before) && personalTitle(s.Tokens[before].Folded) {
		m.Alias.Start, title = s.Words[before].Start, s.Tokens[before].Folded
	}
	if own, words := spelledName(s.Words[name.First].Form); words != nil && name.Len() == 1 {
		first, title, m.NameWords = words[0], cmp.Or(own, title), nil
		for _, word := range words {
			m.NameWords = append(m.NameWords, hash.String(word))
		}
	}
	n := PersonalName{First: m.NameWords[0], Last: m.NameWords[len(m.NameWords)-1]}
	if title != "" {
		m.Title = hash.String(strings.TrimSuffix(title, "."))
		n.Titled, n.Style, n.Gender = true, english.StyleOf(title), english.GenderOf(title)
	}
	if initial := len(strings.TrimSuffix(first, ".")) == 1; initial || english.BeginsSurname(first) {
		n.First = n.Last
	} else if known := lex.FirstName(first); known.Evidence >= commonName {
		if n.Common = true; n.Gender == 0 && !n.Single() {
			n.Gender = known.Gender()
		}
		if s.fixParseErrors && n.Style == grammar.Missus && !n.Single() && known.Gender() == grammar.Masculine {
			n.First, n.Common = n.Last, false // "Mrs. John Lowe" is no John.
		}
	}
	last := s.Tokens[name.End-1].Folded
	n.Office = !n.Common && (english.IsHonorific(last) || english.IsSpeakerNoun(last))
	noun := english.GenderOf(s.Tokens[p.head].Folded)
	if word != p.head && noun != 0 && n.Gender != 0 && noun != n.Gender {
		m.NameWords, m.NameSpan, m.Alias, m.Title = nil, doc.Span{}, doc.Span{}, 0 // "my aunt, Mr. Hale" is two people
		return
	}
	m.FullName = m.Title
	for _, word := range m.NameWords {
		m.FullName = hash.Join(m.FullName, word)
	}
	n.Key = m.FullName
	m.Personal = n
}
