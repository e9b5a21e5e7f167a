package example

import (
	"math/rand/v2"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// place is a word of a document.
type place struct {
	sentence *doc.Sentence
	word     int
}

// genderedPronouns returns the entity's forms of "he" or of "she", unless it has
// both or a word that states a gender, and whether it has a name.
func genderedPronouns(d *doc.Document, e doc.Entity) (places []place, pronoun grammar.Nominative, named bool) {
	for _, m := range e.Mentions {
		i, words, ok := d.Locate(m.Span)
		if !ok {
			continue
		}
		s := d.Sentences[i]
		if n := english.NominativeOf(s.Words[words.First].Form); words.Len() == 1 && n != grammar.NoPronoun {
			if n != grammar.He && n != grammar.She {
				continue
			}
			if pronoun != grammar.NoPronoun && n != pronoun {
				return nil, 0, false
			}
			places, pronoun = append(places, place{s, words.First}), n
			continue
		}
		for j, w := range s.Words[words.First:words.End] {
			if english.GenderOf(w.Form) != 0 {
				return nil, 0, false
			}
			named = named || english.Capitalized(w.Form) && (j > 0 || english.DeterminerOf(w.Form) == grammar.Bare)
		}
	}
	return places, pronoun, named
}

func (v Variation) regender(d *doc.Document, e doc.Entity, names NamePool, rng *rand.Rand) {
	places, pronoun, named := genderedPronouns(d, e)
	swap := v.Regender
	if named {
		swap = v.Misname
	}
	switch chance := rng.Float32(); {
	case len(places) == 0:
		return
	case chance < swap:
		if pronoun = grammar.He + grammar.She - pronoun; named && names.occurs(d, pronoun.Gender()) {
			return
		}
	case chance < swap+v.SingularThey:
		pronoun = grammar.They
	default:
		return
	}
	for _, p := range places {
		words := p.sentence.Words[p.word:]
		w, folded := &words[0], english.Fold(words[0].Form)
		determiner := w.XPOS == "PRP$"
		if w.XPOS == "" { // untagged, so go by what follows
			determiner = folded == "his" || folded == "her" && len(words) > 1 && mayBePossessed(words[1].Form)
		}
		form := english.Form(pronoun, english.CaseOf(folded, determiner))
		if form == "they" && len(words) > 1 && english.PluralVerb(words[1].Form) != "" {
			words[1].Form = english.PluralVerb(words[1].Form)
		}
		if english.Capitalized(w.Form) {
			form = strings.ToUpper(form[:1]) + form[1:]
		}
		w.Form, w.Lemma = form, ""
	}
}

func mayBePossessed(word string) bool {
	return 'a' <= word[0] && word[0] <= 'z' && !english.Dangles(word) && !english.OpensSentence(word)
}

// NamePool is the common first names of each gender.
type NamePool struct {
	lex   *lexicon.Lexicon
	names map[grammar.Gender][]string
}

// NewNamePool takes the names from a lexicon.
func NewNamePool(lex *lexicon.Lexicon) NamePool {
	p := NamePool{lex, map[grammar.Gender][]string{}}
	for _, name := range lex.CommonNames() {
		g := lex.FirstName(strings.ToLower(name)).Gender()
		p.names[g] = append(p.names[g], name)
	}
	return p
}

// occurs reports whether any word of d suggests someone of the gender.
func (p NamePool) occurs(d *doc.Document, g grammar.Gender) bool {
	for _, s := range d.Sentences {
		for _, w := range s.Words {
			if english.NominativeOf(w.Form).Gender() == g || english.GenderOf(w.Form) == g ||
				english.Capitalized(w.Form) && !english.OpensSentence(w.Form) &&
					p.lex.FirstName(english.Fold(w.Form)).Gender() == g {
				return true
			}
		}
	}
	return false
}

// rename gives each "he" and "she" of d another first name of the same gender.
func (p NamePool) rename(d *doc.Document, rng *rand.Rand) {
	renamed := map[string]string{}
	for _, e := range d.Entities {
		_, pronoun, _ := genderedPronouns(d, e)
		names := p.names[pronoun.Gender()]
		if pronoun == grammar.NoPronoun || len(names) == 0 {
			continue
		}
		for _, m := range e.Mentions {
			if i, words, ok := d.Locate(m.Span); ok {
				form := d.Sentences[i].Words[words.First].Form
				if english.Capitalized(form) && !english.IsHonorific(form) && !english.OpensSentence(form) &&
					p.lex.FirstName(english.Fold(form)).Gender() == pronoun.Gender() {
					renamed[form] = names[rng.IntN(len(names))]
				}
			}
		}
	}
	for _, s := range d.Sentences {
		for i, w := range s.Words {
			if name, ok := renamed[w.Form]; ok && !s.Label {
				s.Words[i].Form = name
			}
		}
	}
}
