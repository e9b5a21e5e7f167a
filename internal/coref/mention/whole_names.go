package mention

import (
	"slices"
	"strings"

	"limeric/internal/lang/english"
	"limeric/internal/text/annotate"
)

// WholeNames returns a sentence's proposals without those that are only a piece of a name, which in
// OntoNotes is one mention: "Sciences" in "the Academy of Sciences", or "NCS" in "the Naval Canteen
// Service (NCS)".
func WholeNames(s *annotate.Sentence) []annotate.Proposal {
	return slices.DeleteFunc(slices.Clone(s.Proposals), func(inner annotate.Proposal) bool {
		holds := func(outer annotate.Proposal) bool {
			within := outer.First <= inner.First && inner.End <= outer.End && outer.Len() > inner.Len()
			return within && (abbreviates(s, inner, outer) || continues(s, inner, outer))
		}
		return annotate.Proper(&s.Words[inner.Anchor]) && slices.ContainsFunc(s.Proposals, holds)
	})
}

// abbreviates holds for a word in capitals, alone in brackets after the head of a mention.
func abbreviates(s *annotate.Sentence, inner, outer annotate.Proposal) bool {
	word := s.Words[inner.First].Form
	return inner.Len() == 1 && inner.First > outer.Anchor+1 && inner.End < outer.End && word == strings.ToUpper(word) &&
		s.Words[inner.First-1].Form == "(" && s.Words[inner.End].Form == ")"
}

// namesFirm holds for an ampersand that is typed as an organisation, or is between two words of which
// one is: "Hale & Roth".
func namesFirm(s *annotate.Sentence, anchor int) bool {
	around := s.Tokens[max(anchor-1, 0):min(anchor+2, len(s.Tokens))]
	return s.Words[anchor].Form == "&" &&
		slices.ContainsFunc(around, func(t annotate.Token) bool { return t.Type == TypeOrganization })
}

// continues holds where only more of a name lies between the head of a name and the words after it.
// A person's title is no such name: "the Duke of York" mentions York.
func continues(s *annotate.Sentence, inner, outer annotate.Proposal) bool {
	if namesFirm(s, outer.Anchor) {
		return true
	}
	if !annotate.Proper(&s.Words[outer.Anchor]) || inner.Anchor < outer.Anchor {
		return false
	}
	joined := false
	for _, w := range s.Words[outer.Anchor:inner.Anchor] {
		switch {
		case english.JoinsName(w.Form):
			joined = true
		case !english.Capitalized(w.Form) && w.Form != "-" && (!joined || w.Form != "the" && w.Form != "and"):
			return false
		}
	}
	return !joined || s.Tokens[outer.Anchor].Type != TypePerson
}
