package mention

import (
	"slices"
	"strings"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// Accessibility is a mention's rank in Ariel's hierarchy, as Webster (2016) numbers
// it in Table 5.1. It is 0 unless Config asks for it.
type Accessibility uint8

// The ranks, from the form that needs the least salient referent.
const (
	ModifiedName Accessibility = 1 + iota
	MultiWordName
	LongIndefinite
	ShortIndefinite
	LongDefinite
	ShortDefinite
	SingleWordName
	DistalWithModifier
	ProximateWithModifier
	DistalWithNoun
	ProximateWithNoun
	Distal
	Proximate
	PersonalPronoun
	// Accessibilities is one more than the highest rank.
	Accessibilities
)

var accessibilityNames = [Accessibilities]string{
	"unranked", "name + modifier", "multi-word name", "long indefinite description", "short indefinite description",
	"long definite description", "short definite description", "single-word name",
	"distal demonstrative + modifier", "proximate demonstrative + modifier", "distal demonstrative + NP",
	"proximate demonstrative + NP", "distal demonstrative", "proximate demonstrative", "pronoun",
}

func (a Accessibility) String() string { return accessibilityNames[a] }

// accessibility follows section 5.2.1.
func (s *sentence) accessibility(m *Mention) Accessibility {
	first, words := -1, 0
	for i := m.Words.First; i < m.Words.End; i++ {
		if s.spoken(i) && first < 0 {
			first = i
		}
		if s.spoken(i) && !english.IsArticle(s.Tokens[i].Folded) {
			words++
		}
	}
	first = max(first, m.Words.First)
	opening := s.Tokens[first].Folded
	var rank Accessibility
	switch {
	case english.DeterminerOf(opening) == grammar.Demonstrative:
		if rank = DistalWithModifier; words <= 1 {
			rank = Distal
		} else if strings.HasPrefix(s.Words[m.Head].XPOS, "N") {
			rank = DistalWithNoun
		}
		if english.IsProximate(opening) {
			rank++
		}
		return rank
	case m.Kind == Pronoun:
		return PersonalPronoun
	case m.Kind == Name:
		return s.nameAccessibility(m)
	case english.DeterminerOf(opening) == grammar.Definite || s.Words[first].XPOS == "PRP$":
		rank = LongDefinite
	default:
		rank = LongIndefinite
	}
	if words <= 1 {
		rank++
	}
	return rank
}

// nameAccessibility takes for a modifier any word that is in no name of the head's
// type. A title is one, wherever the name is said to start.
func (s *sentence) nameAccessibility(m *Mention) Accessibility {
	own, tagged := s.nameAt(m.Head)
	words := 0
	for i := m.Words.First; i < m.Words.End; i++ {
		if !s.spoken(i) || slices.Contains([]string{"DT", "PDT"}, s.Words[i].XPOS) && i != m.Head {
			continue
		}
		inName := s.proper(i)
		if tagged {
			name, ok := s.nameAt(i)
			inName = ok && name.Type == own.Type
		}
		if !inName || english.IsHonorific(s.Tokens[i].Folded) && m.Type == TypePerson && i+1 < m.Words.End && s.proper(i+1) {
			return ModifiedName
		}
		words++
	}
	if words > 1 {
		return MultiWordName
	}
	return SingleWordName
}
