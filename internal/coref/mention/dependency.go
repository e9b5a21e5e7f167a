package mention

import (
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// maxWords is the most words that a mention has after its head, and twice the most
// before it. Phrases are cut to fit.
const maxWords = 80

// fromDependencies appends a phrase for each nominal head, and one more for each
// coordination. They are the noun phrases that a phrase-structure tree would have.
func (s *sentence) fromDependencies(phrases []phrase) []phrase {
	for head := range s.Words {
		if !s.headsMention(head) {
			continue
		}
		first := s.leftEdge(head)
		end, whole, conjuncts := s.rightEdges(head)
		if conjuncts > 0 {
			all := doc.Range{First: first, End: whole}
			if both := s.child(head, "cc:preconj"); both >= 0 && both == first-1 {
				all.First = both
			}
			phrases = append(phrases, phrase{Range: s.tidy(all, head), head: head, conjuncts: conjuncts + 1})
		}
		phrases = append(phrases, phrase{Range: s.tidy(doc.Range{First: first, End: end}, head), head: head})
	}
	return phrases
}

func (s *sentence) personalPronoun(i int) bool {
	return strings.HasPrefix(s.Words[i].XPOS, "PRP") ||
		s.Words[i].UPOS == "PRON" && english.NominativeOf(s.Tokens[i].Folded) != grammar.NoPronoun
}

func (s *sentence) headsMention(i int) bool {
	w := &s.Words[i]
	if s.personalPronoun(i) {
		return true
	}
	switch w.Deprel {
	case "flat", "flat:name", "fixed", "goeswith", "nmod:desc", "det", "det:predet", "nummod", "case", "mark", "cc",
		"amod", "punct":
		return false
	case "compound":
		return w.UPOS == "PROPN" && (w.Head == doc.Root || !s.proper(w.Head) || s.Tokens[i].Referring > 0)
	}
	if strings.HasPrefix(w.XPOS, "W") || w.XPOS == "EX" || w.XPOS == "LS" ||
		s.fixParseErrors && !strings.ContainsFunc(w.Form, denotes) {
		return false
	}
	if s.nounlike(i) {
		return true
	}
	switch w.UPOS {
	case "DET", "ADJ", "SYM", "X":
		role := roleOf(w.Deprel)
		return role <= NounModifier || role == Conjunct && s.child(i, "det") >= 0
	}
	return false
}

func denotes(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.Is(unicode.Sc, r) || r == '%'
}

// modifies reports whether a dependent belongs to its head's noun phrase, as
// against the clause or the prepositional phrase around it.
func (s *sentence) modifies(child, head int) bool {
	if s.fixParseErrors && child > head && s.personalPronoun(head) {
		// "You two" and "we who remain" are phrases, and little else with a pronoun is.
		first := s.yields[child].First
		relation := s.Words[child].Deprel
		if s.punctuation(first) || first > head+1 || relation == "nmod" || relation == "advmod" || relation == "obl" {
			return false
		}
	}
	switch s.Words[child].Deprel {
	case "det", "det:predet", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "flat", "flat:name",
		"fixed", "goeswith":
		return true
	case "acl", "acl:relcl", "nmod", "nmod:unmarked", "nmod:tmod", "nmod:npmod":
		return child > head
	case "appos":
		// In "Ana, she left" the pronoun takes up the name, and is no part of it.
		return child > head && !s.personalPronoun(child)
	case "case":
		return s.genitive(child)
	case "dep":
		// After the head, this takes the number of "Figure 1".
		return child < head || child == head+1 && s.Words[child].UPOS == "NUM"
	case "advmod", "obl":
		return child > head && !s.predicative(head) && !s.punctuation(s.yields[child].First)
	}
	return false
}

func (s *sentence) leftEdge(head int) int {
	for child := range s.children(head) {
		// A phrase that spans its own governor is a broken one, and loses that part.
		reach := doc.Range{First: s.yields[child].First, End: head}
		if child < head && s.modifies(child, head) && !reach.Has(s.Words[head].Head) && reach.Len() < maxWords/2 {
			return reach.First
		}
	}
	return head
}

// rightEdges returns the end of the phrase without its conjuncts and with them.
func (s *sentence) rightEdges(head int) (end, whole, conjuncts int) {
	end, whole = head+1, head+1
	for child := range s.children(head) {
		reach := doc.Range{First: head + 1, End: s.yields[child].End}
		relation := s.Words[child].Deprel
		if child < head || relation == "punct" {
			continue
		}
		if reach.Has(s.Words[head].Head) || reach.Len() > maxWords/2 && !strings.HasPrefix(relation, "acl") ||
			reach.Len() > maxWords {
			break
		}
		switch {
		case relation == "conj" && s.nounlike(child) && !s.predicative(child):
			whole = reach.End
			conjuncts++
		case relation == "conj" || relation == "cop" || strings.HasPrefix(relation, "nsubj"):
			return end, whole, conjuncts
		case s.modifies(child, head):
			if whole = reach.End; conjuncts == 0 {
				end = whole
			}
		}
	}
	// In "31 May 1950" the month and the year both depend on the day.
	if w := &s.Words[head]; whole == head+1 && whole < len(s.Words) && w.Deprel == "nmod:unmarked" &&
		s.Words[whole].Head == w.Head && s.Words[whole].UPOS == "NUM" {
		end++
	}
	return end, whole, conjuncts
}

// tidy takes punctuation off the edges of r, and then puts back the brackets and
// quotation marks whose partners are inside.
func (s *sentence) tidy(r doc.Range, head int) doc.Range {
	for r.First < head && s.punctuation(r.First) {
		r.First++
	}
	for r.End > head+1 && s.punctuation(r.End-1) {
		r.End--
	}
	unopened, unclosed := 0, 0
	for i := r.First; i < r.End; i++ {
		switch w := &s.Words[i]; {
		case opens(w.XPOS):
			unclosed++
		case closes(w.XPOS) && unclosed > 0:
			unclosed--
		case closes(w.XPOS):
			unopened++
		}
	}
	for i := r.End; unclosed > 0 && i < len(s.Words) && s.punctuation(i); i++ {
		if closes(s.Words[i].XPOS) {
			r.End, unclosed = i+1, unclosed-1
		}
	}
	for ; unopened > 0 && r.First > 0 && opens(s.Words[r.First-1].XPOS); unopened-- {
		r.First--
	}
	return r
}

func opens(tag string) bool  { return tag == "-LRB-" || tag == "``" }
func closes(tag string) bool { return tag == "-RRB-" || tag == "''" }

// core is p without appositives, relative clauses, asides and possessive marker.
func (s *sentence) core(p phrase) doc.Range {
	r := p.Range
	for i := p.head + 1; i < r.End; i++ {
		w := &s.Words[i]
		if w.Head != p.head && p.conjuncts > 0 && s.yields[i].End < r.End {
			continue // an aside within an earlier conjunct has to stay
		}
		if w.XPOS == "-LRB-" {
			r.End = i
		} else if (w.Deprel == "appos" || w.Deprel == "acl:relcl" || w.Deprel == "acl" && s.punctuation(s.yields[i].First)) &&
			s.yields[i].First > p.head {
			r.End = s.yields[i].First
		}
	}
	r = s.tidy(r, p.head)
	if r.End > p.head+1 && s.genitive(r.End-1) {
		r.End--
	}
	return r
}
