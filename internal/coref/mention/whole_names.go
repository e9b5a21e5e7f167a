package mention

import (
	"slices"
	"strings"

	"limeric/internal/lang/english"
	"limeric/internal/text/annotate"
)

// WholeNames returns a sentence's proposals without those that are only a piece of a name, which in
// OntoNotes is one mention: "Sciences" in "the Academy of Sciences", "NCS" in "the Naval Canteen
// Service (NCS)", or "Ana Roth" in "the singer Ana Roth".
func WholeNames(s *annotate.Sentence) []annotate.Proposal {
	if len(s.Words) > LongestCompared {
		return s.Proposals
	}
	kept := make([]annotate.Proposal, 0, len(s.Proposals))
	for _, inner := range s.Proposals {
		holds := func(outer annotate.Proposal) bool {
			within := outer.First <= inner.First && inner.End <= outer.End && outer.Len() > inner.Len()
			return within && (abbreviates(s, inner, outer) || continues(s, inner, outer) || describes(s, inner, outer))
		}
		piece := couldBePiece(s, inner) && slices.ContainsFunc(s.Proposals, holds)
		if !piece && (inner.Len() != 1 || !companyForm(s, inner.First)) {
			kept = append(kept, inner)
		}
	}
	// The name is the head of its description, unless the tree has it as an appositive.
	for _, inner := range s.Proposals {
		if w := &s.Words[inner.Anchor]; !annotate.Proper(w) || w.Deprel == "appos" {
			continue
		}
		for i, outer := range kept {
			if outer.Has(inner.End-1) && describes(s, inner, outer) {
				kept[i].Anchor = inner.Anchor
			}
		}
	}
	return kept
}

// couldBePiece holds for a name, for a capitalised noun or a coordination of such, and for a bare number.
func couldBePiece(s *annotate.Sentence, p annotate.Proposal) bool {
	switch w := &s.Words[p.Anchor]; w.UPOS {
	case "CCONJ":
		return english.Capitalized(s.Words[p.First].Form) && english.Capitalized(s.Words[p.End-1].Form)
	case "NUM":
		return p.Len() == 1 && p.First > 0 && annotate.Proper(&s.Words[p.First-1])
	default:
		return annotate.Proper(w) || w.UPOS == "NOUN" && p.Anchor > 0 && english.Capitalized(w.Form)
	}
}

// companyForm holds for the "Inc." of "Hale Foods, Inc.".
func companyForm(s *annotate.Sentence, word int) bool {
	return word > 0 && s.Words[word-1].Form == "," &&
		english.IsCompanyForm(s.Tokens[word].Folded) && english.Capitalized(s.Words[word].Form)
}

// describes holds for a noun that says what the name after it is: "singer Ana Roth", or "her rival, Hale Foods".
func describes(s *annotate.Sentence, inner, outer annotate.Proposal) bool {
	if s.Words[outer.Anchor].UPOS != "NOUN" || s.Tokens[outer.Anchor].Type != s.Tokens[inner.Anchor].Type {
		return false
	}
	name := &s.Words[inner.Anchor]
	return inner.First == outer.Anchor+1 ||
		name.Deprel == "appos" && name.Head == outer.Anchor && inner.First > outer.Anchor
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
	if namesFirm(s, outer.Anchor) || inner.First == outer.First && inner.End+2 == outer.End &&
		companyForm(s, outer.End-1) {
		return true
	}
	if !annotate.Proper(&s.Words[outer.Anchor]) {
		return false
	}
	if inner.Anchor < outer.Anchor { // "Hale" is not a second firm in "Hale Foods".
		return inner.End == outer.Anchor && s.Words[inner.End-1].XPOS != "POS" &&
			s.Tokens[inner.Anchor].Type == s.Tokens[outer.Anchor].Type
	}
	joined, thing := false, s.Tokens[outer.Anchor].Type != TypePerson || s.Words[outer.Anchor].XPOS == "NNPS"
	own := s.Tokens[inner.Anchor].Type
	for i := outer.Anchor; i < inner.Anchor; i++ {
		switch form := s.Words[i].Form; {
		case english.JoinsName(form):
			joined = true
		case form == "the" && !joined:
			if thing || i != outer.Anchor+1 { // "Ivan the Terrible"
				return false
			}
		case form == "the":
			if own == TypeOrganization && inner.Len() > 2 { // "the Chiefs of the National League"
				return false
			}
		case form == "and", form == "," && own != TypePlace && own != TypePerson:
			if !joined {
				return false
			}
		case !english.Capitalized(form) && s.Words[i].UPOS != "NUM" && !english.LinksName(english.Normalize(form)) &&
			(i == outer.Anchor || s.Words[i-1].Form != "-"):
			return false
		}
	}
	return !joined || thing
}
