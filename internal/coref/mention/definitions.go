package mention

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/hash"
	"limeric/internal/text/annotate"
)

// Term numbers what a document has given an abbreviation or a defined term to, from 1. Zero is none.
type Term uint32

const (
	// longestTerm is in words, and longestBracket in those between the brackets of a definition.
	longestTerm, longestBracket = 8, 20
	// mostTerms bounds the ways of writing them that a document is remembered to have.
	mostTerms = 1 << 14
)

// definitions is the terms of a document so far. A later definition of the same words displaces an earlier.
type definitions struct {
	// terms has short forms by their words as written, and the long forms of abbreviations by their folded words.
	terms map[uint64]Term
	// longest has the most words that any has, by its folded first word.
	longest map[uint64]int
	count   Term
}

func (s *sentence) termKey(r doc.Range, folded bool) (key uint64) {
	for i := r.First; i < r.End; i++ {
		if key = hash.Join(key, s.keys[i]); !folded {
			key = hash.Join(key, hash.String(s.Words[i].Form))
		}
	}
	return key
}

func (d *definitions) define(s *sentence, r doc.Range, folded bool, term Term) {
	if d.terms == nil {
		d.terms, d.longest = map[uint64]Term{}, map[uint64]int{}
	}
	if len(d.terms) < mostTerms {
		d.terms[s.termKey(r, folded)], d.longest[s.keys[r.First]] = term, max(d.longest[s.keys[r.First]], r.Len())
	}
}

// read takes in the definitions of a sentence, and gives the phrases their terms. Unless the phrases
// are fixed, a long form gains the brackets after it, and a term that has no phrase gains one.
func (d *definitions) read(s *sentence, phrases []phrase, fixed bool) []phrase {
	phrases = d.markUses(s, phrases, 0, fixed)
	for open, from := 1, 0; open < len(s.Words); open++ {
		if s.Words[open].Form != "(" {
			continue
		}
		rest := s.Words[open:min(open+longestBracket+2, len(s.Words))]
		length := 1 + slices.IndexFunc(rest, func(w doc.Word) bool { return w.Form == ")" })
		bracket := doc.Range{First: open, End: open + length}
		if bracket.Len() == 0 {
			continue
		}
		def := s.definition(phrases, doc.Range{First: from, End: open}, bracket)
		if def.short == nil {
			continue
		}
		phrases = d.markUses(s, d.add(s, phrases, def, bracket, fixed), open, fixed)
		from = bracket.End
	}
	slices.SortStableFunc(phrases, phrase.compare)
	return phrases
}

func (d *definitions) add(s *sentence, phrases []phrase, def definition, bracket doc.Range, fixed bool) []phrase {
	if def.owner < 0 && def.long.Len() > 0 && !fixed {
		// A phrase that has only a part of the long form was found wrongly.
		phrases = slices.DeleteFunc(phrases, func(p phrase) bool { return p.hint == nil && p.Crosses(def.long) })
		def.owner, phrases = len(phrases), append(phrases, phrase{Range: def.long, head: s.HeadOf(def.long)})
	}
	var term Term
	if def.owner >= 0 {
		term = phrases[def.owner].term
	}
	if term == 0 {
		d.count++
		term = d.count
	}
	for _, short := range def.short {
		d.define(s, short, false, term)
	}
	if def.long.Len() > 1 && def.long.Len() <= longestTerm {
		d.define(s, def.long, true, term)
	}
	for i := range phrases {
		if bracket.Has(phrases[i].First) { // It may have stood for something else until now.
			phrases[i].term = 0
		}
	}
	if def.owner < 0 {
		return phrases
	}
	phrases[def.owner].term = term
	owner := phrases[def.owner]
	if fixed || owner.End < bracket.First {
		return phrases
	}
	for i := range phrases {
		if p := &phrases[i]; p.First <= owner.First && p.End >= owner.End {
			p.End = max(p.End, bracket.End)
		}
	}
	// What has come to cross the long form was a piece of it, or of the brackets.
	whole := phrases[def.owner]
	return slices.DeleteFunc(phrases, func(p phrase) bool {
		return p.hint == nil && (bracket.Has(p.First) || p.Crosses(whole.Range) || p.Range == whole.Range && p.term != term)
	})
}

// markUses finds the terms from a word on.
func (d *definitions) markUses(s *sentence, phrases []phrase, from int, fixed bool) []phrase {
	for i := from; i < len(s.Words) && d.count > 0; i++ {
		for end := min(i+d.longest[s.keys[i]], len(s.Words)); end > i; end-- {
			r := doc.Range{First: i, End: end}
			if term := cmp.Or(d.terms[s.termKey(r, false)], d.terms[s.termKey(r, true)]); term != 0 {
				phrases, i = s.markUse(phrases, r, term, fixed), end-1
				break
			}
		}
	}
	return phrases
}

func (s *sentence) markUse(phrases []phrase, r doc.Range, term Term, fixed bool) []phrase {
	inName := func(i int) bool {
		return i >= 0 && i < len(s.Words) && s.nounlike(i) && english.Capitalized(s.Words[i].Form) && !s.personalPronoun(i)
	}
	if inName(r.First-1) || inName(r.End) { // "Executive" is not meant in "the Executive Committee".
		return phrases
	}
	headed := false
	for i, p := range phrases {
		if !r.Has(p.head) || p.conjuncts > 0 && p.Len() > r.Len()+1 {
			continue
		}
		core := s.core(p)
		if core.First < r.First && english.PointsToTerm(s.Tokens[core.First].Folded) {
			core.First++
		}
		if headed = true; s.tidyQuotes(core) == r && p.term == 0 {
			phrases[i].term = term
			return phrases
		}
	}
	head := s.HeadOf(r)
	covers := func(p phrase) bool { return p.Crosses(r) || p.Range == r || p.term == term && p.Has(head) }
	if fixed || headed || !s.proper(head) || slices.ContainsFunc(phrases, covers) {
		return phrases
	}
	return append(phrases, phrase{Range: r, head: head, term: term})
}

// tidyQuotes takes quotation marks off the edges of r.
func (s *sentence) tidyQuotes(r doc.Range) doc.Range {
	for r.Len() > 1 && s.Tokens[r.First].Folded == `"` {
		r.First++
	}
	for r.Len() > 1 && s.Tokens[r.End-1].Folded == `"` {
		r.End--
	}
	return r
}

// definition is what one pair of brackets defines.
type definition struct {
	short []doc.Range
	// long is the words that an abbreviation stands for, and is empty for a term.
	long doc.Range
	// owner is the index of the phrase that is defined, or -1.
	owner int
}

// definition reads a pair of brackets. What they define is among the words before.
func (s *sentence) definition(phrases []phrase, before, bracket doc.Range) definition {
	d := definition{short: s.quotedTerms(bracket), owner: -1}
	first := doc.Range{First: bracket.First + 1, End: bracket.First + 2}
	if d.short != nil {
		first = d.short[0]
	} else if !slices.Contains([]string{")", ",", ";"}, s.Words[min(first.End, bracket.End-1)].Form) {
		return d
	}
	if first.Len() == 1 {
		d.long = s.longForm(before, s.Words[first.First].Form)
	}
	switch {
	case d.long.Len() > 0:
		if d.short == nil {
			d.short = []doc.Range{first}
		}
		d.owner = best(phrases, func(p phrase) int {
			if p.First > d.long.First || p.End < d.long.End || !d.long.Has(p.head) {
				return 0
			}
			return len(s.Words) + 1 - p.Len()
		})
	case d.short != nil && !slices.ContainsFunc(s.Tokens[bracket.First:first.First], func(t annotate.Token) bool {
		return english.GathersTerm(t.Folded)
	}):
		d.owner = s.termOwner(phrases, before, first)
	}
	return d
}

// best returns the index of the first phrase with the highest score above 0, or -1.
func best(phrases []phrase, score func(phrase) int) int {
	index, highest := -1, 0
	for i, p := range phrases {
		if n := score(p); n > highest {
			index, highest = i, n
		}
	}
	return index
}

// quotedTerms returns those of brackets such as (hereinafter "Norvane" or the "Company").
func (s *sentence) quotedTerms(bracket doc.Range) (terms []doc.Range) {
	open := -1
	for i := bracket.First + 1; i < bracket.End-1; i++ {
		switch quote := s.Tokens[i].Folded == `"`; {
		case quote && open < 0:
			open = i
		case quote:
			r := doc.Range{First: open + 1, End: i}
			for r.Len() > 1 && s.punctuation(r.End-1) {
				r.End--
			}
			if r.Len() > 1 && english.IsArticle(s.Tokens[r.First].Folded) {
				r.First++
			}
			if r.Len() < 1 || r.Len() > longestTerm || !english.Capitalized(s.Words[r.First].Form) {
				return terms
			}
			terms, open = append(terms, r), -1
		case open < 0 && !english.IntroducesTerm(s.Tokens[i].Folded):
			return terms
		}
	}
	return terms
}

// termOwner returns the index of the phrase that a term is given to, or -1.
func (s *sentence) termOwner(phrases []phrase, before, term doc.Range) int {
	head := term.End - 1
	wanted := s.Tokens[s.HeadOf(term)].Type
	actor := wanted == TypePerson || wanted == TypeOrganization
	return best(phrases, func(p phrase) int {
		if !before.Has(p.head) || p.conjuncts > 0 && !namesFirm(&s.Sentence, s.anchorOf(p)) || s.personalPronoun(p.head) {
			return 0
		}
		own, named := s.Tokens[p.head].Type, s.proper(p.head)
		name, adjacent := s.nameAround(p.head, p.Range), p.End >= before.End
		party := named && (own == TypePerson || own == TypeOrganization || s.incorporated(name))
		rank := 0
		switch {
		case s.keys[s.lexicalHead(p.head, p.Range)] == s.keys[head] && (adjacent || named || p.First == 0),
			named && s.keys[name.First] == s.keys[term.First]:
			rank = 4
		case named && wanted != TypeTime && s.described(name.End, before.End):
			rank = 3
		case adjacent && (party && actor || own == wanted):
			rank = 2
		case adjacent && party && wanted != TypeTime:
			rank = 1
		default:
			return 0
		}
		// Of names that follow each other the nearest is meant, and of nested phrases the widest.
		place := p.head
		if adjacent && rank < 4 {
			place = len(s.Words) - p.First
		}
		return (rank*2*len(s.Words)+place)*(len(s.Words)+1) + p.Len()
	})
}

// described reports whether a name that ends at a word goes on as a party to a contract does: ", a Delaware company".
func (s *sentence) described(end, limit int) bool {
	for i := end; i < min(end+4, limit); i++ {
		if word := s.Tokens[i].Folded; word == "a" || word == "an" {
			return s.Words[i-1].Form == ","
		} else if !s.punctuation(i) && !english.IsCompanyForm(word) {
			break
		}
	}
	return false
}
