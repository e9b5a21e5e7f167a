package topic

import (
	"slices"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

type fit int

const (
	clashes fit = iota
	// mayAgree is a company or a kind of thing for "they", and anything that may be a person for "he".
	mayAgree
	agrees
)

func (q *question) genderOf(p *Phrase) grammar.Gender {
	gender := english.GenderOf(english.Fold(p.word().Lemma))
	for _, w := range p.Sentence.Words[p.First:p.End] {
		if key := english.Unaccent(english.Fold(w.Form)); p.proper && gender == 0 && (p.Len() > 1 || p.Type == "person") {
			if gender = english.GenderOf(key); gender == 0 && q.FirstName(key).Evidence > 0 {
				return q.FirstName(key).Gender()
			}
		}
	}
	return gender
}

// massInS reports a singular that looks like a plural: "mumps", "physics".
func (q *question) massInS(p *Phrase) bool {
	parts, _ := q.WordNet(english.Fold(p.word().Form))
	return p.plural && p.Len() == 1 && parts&lexicon.Noun != 0
}

func (q *question) fitOf(p *Phrase) fit {
	person := p.Type == "person"
	switch gender := q.genderOf(p); {
	case q.class == "they" && p.plural, q.class == "it" && !p.plural && !person && (gender == 0 || p.Len() > 2):
		return agrees
	case q.class == "it" && q.massInS(p):
		return agrees
	case q.class != "he" && person && gender != 0 && !p.joined:
		return clashes
	case q.class == "they", q.class == "it" && (p.proper && !p.joined || !p.plural):
		return mayAgree
	case q.class != "he" || p.plural || gender != 0 && gender != q.pronoun.Gender() && (!p.proper || !q.mayCross(p)):
		return clashes
	case gender != 0 && gender != q.pronoun.Gender():
		return mayAgree
	case person || gender != 0:
		return agrees
	case p.proper && english.Capitalized(p.word().Form) && p.Sentence.Words[p.First].UPOS != "DET":
		return mayAgree
	}
	return clashes
}

// mayCross reports whether a name may take the other gender's pronoun: if it is often enough given to both, as
// "Andrea" is, or if an earlier turn has that pronoun, as one about George Eliot would.
func (q *question) mayCross(p *Phrase) bool {
	const common, margin = 14, 3
	name := q.FirstName(english.Unaccent(english.Fold(p.Sentence.Words[p.First].Form)))
	return name.Evidence < common || min(name.Female, 255-name.Female) >= margin ||
		slices.ContainsFunc(q.turns[:len(q.turns)-1], func(t *turn) bool {
			_, same := pronounsIn(t, q.pronoun)
			return same
		})
}
