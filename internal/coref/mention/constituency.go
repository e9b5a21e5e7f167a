package mention

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

func nounPhrase(p *doc.Phrase) bool {
	label, _, _ := strings.Cut(p.Label, "-")
	return label == "NP" || label == "NML"
}

// fromConstituents appends the largest NP or NML for each head, and every
// pronoun that is not one of them (Webster 2016, section 4.2.1).
func (s *sentence) fromConstituents(phrases []phrase) []phrase {
	s.descend(s.Tree, nil, &phrases)
	for i := range s.Words {
		r := doc.Range{First: i, End: i + 1}
		if s.personalPronoun(i) && !slices.ContainsFunc(phrases, func(p phrase) bool { return p.Range == r }) {
			phrases = append(phrases, phrase{Range: r, head: i})
		}
	}
	return phrases
}

// descend visits p, which shares its head with the noun phrase above it if it is
// that one's headChild.
func (s *sentence) descend(p, headChild *doc.Phrase, phrases *[]phrase) {
	if nounPhrase(p) && p.Len() <= maxWords {
		if p != headChild {
			*phrases = append(*phrases, s.constituent(p))
		}
		headChild = s.headChild(p)
	}
	for _, child := range p.Children {
		s.descend(child, headChild, phrases)
	}
}

func (s *sentence) constituent(p *doc.Phrase) phrase {
	lowest := p
	for child := s.headChild(p); child != nil; child = s.headChild(child) {
		lowest = child
	}
	// The tree says which phrase holds the head, and the dependencies which word
	// of that flat phrase it is.
	return phrase{Range: p.Range, head: s.HeadOf(lowest.Range), conjuncts: s.conjunctsOf(lowest)}
}

// ownWords yields the words that hang directly from p.
func ownWords(p *doc.Phrase) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := p.First; i < p.End; i++ {
			if !slices.ContainsFunc(p.Children, func(c *doc.Phrase) bool { return c.Has(i) }) && !yield(i) {
				return
			}
		}
	}
}

// headChild is the noun phrase within p that has p's head. It is nil where p has
// a noun of its own, and for a coordination, which is a mention beside its conjuncts.
func (s *sentence) headChild(p *doc.Phrase) *doc.Phrase {
	first := slices.IndexFunc(p.Children, nounPhrase)
	if first < 0 || s.conjunctsOf(p) > 0 || s.genitive(p.Children[first].End-1) && p.Children[first].End < p.End {
		return nil
	}
	for i := range ownWords(p) {
		if s.nounlike(i) {
			return nil
		}
	}
	return p.Children[first]
}

func (s *sentence) conjunctsOf(p *doc.Phrase) int {
	conjunctions, commas := 0, 0
	for i := range ownWords(p) {
		switch tag := s.Words[i].XPOS; {
		case i == p.First || i == p.End-1:
		case tag == "CC" && s.Words[i-1].XPOS != "JJ":
			conjunctions++
		case tag == "," && s.Words[i+1].XPOS != "CC":
			commas++
		}
	}
	if conjunctions == 0 {
		return 0
	}
	return conjunctions + commas + 1
}

// fromNames appends each name that is not a phrase already, give or take "the", an
// honorific or a possessive marker. Amounts are no mentions.
func (s *sentence) fromNames(phrases []phrase) []phrase {
	for _, name := range s.Names {
		if name.Type == "QUANTITY" || name.Type == "CARDINAL" || name.Type == "PERCENT" || name.Len() > maxWords {
			continue
		}
		// A predicted name stops at "of", so one that heads a phrase may be a fragment of it.
		head, predicted := s.HeadOf(name.Range), slices.Contains(doc.Types[:], name.Type)
		if !slices.ContainsFunc(phrases, func(p phrase) bool {
			return s.bareName(p.Range) == s.bareName(name.Range) || predicted && p.head == head
		}) {
			phrases = append(phrases, phrase{Range: name.Range, head: head})
		}
	}
	return phrases
}

func (s *sentence) bareName(r doc.Range) doc.Range {
	for r.Len() > 1 && (english.IsHonorific(s.Tokens[r.First].Folded) ||
		english.DeterminerOf(s.Tokens[r.First].Folded) == grammar.Definite) {
		r.First++
	}
	if r.Len() > 1 && s.genitive(r.End-1) {
		r.End--
	}
	return r
}
