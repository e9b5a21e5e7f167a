package resolver

import (
	"math/rand/v2"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/english"
)

// Variation is the chance of each way in which a training document is altered
// each time that it is read, to look more like what users bring.
type Variation struct {
	// Reparse replaces the document's own tags and trees with predicted ones.
	Reparse float32
	// NoSpeakers hides who speaks, and Labels writes it as "Ana:" before each turn.
	NoSpeakers, Labels float32
	LowerCase          float32
	// The rest apply to each entity that is "he" or "she" and has no word that
	// states a gender. Regender swaps the two where it has no name either, so that
	// no occupation has a gender. Misname swaps them where it has one, so that a
	// pronoun can overrule a first name. SingularThey uses "they".
	Regender, Misname, SingularThey float32
}

// apply returns a copy of d, which has sentences, that the annotator may fill in.
// A changed word keeps its span, so the copy's text is not to be read.
func (v Variation) apply(d *doc.Document, rng *rand.Rand) *doc.Document {
	c := &doc.Document{ID: d.ID, Text: d.Text, Entities: d.Entities, Sentences: make([]*doc.Sentence, len(d.Sentences))}
	for i, s := range d.Sentences {
		c.Sentences[i] = s.Clone()
	}
	for _, e := range c.Entities {
		v.regender(c, e, rng)
	}
	lower, speakers := rng.Float32() < v.LowerCase, rng.Float32()
	if v.NoSpeakers <= speakers && speakers < v.NoSpeakers+v.Labels {
		labelTurns(c)
	}
	reparse := rng.Float32() < v.Reparse || lower
	for i, s := range c.Sentences {
		if reparse {
			s = s.Bare()
		}
		if speakers < v.NoSpeakers && !s.Label {
			s.Speaker = ""
		}
		if lower {
			s.Speaker = strings.ToLower(s.Speaker)
			for i := range s.Words {
				s.Words[i].Form = strings.ToLower(s.Words[i].Form)
			}
		}
		c.Sentences[i] = s
	}
	return c
}

// place is a word of a document.
type place struct {
	sentence *doc.Sentence
	word     int
}

// genderedPronouns returns the entity's forms of "he" or of "she", unless it has
// both or a word that states a gender, and whether it has a name.
func genderedPronouns(d *doc.Document, e doc.Entity) (places []place, pronoun english.Nominative, named bool) {
	for _, m := range e.Mentions {
		i, words, ok := d.Locate(m.Span)
		if !ok {
			continue
		}
		s := d.Sentences[i]
		if n := english.NominativeOf(s.Words[words.First].Form); words.Len() == 1 && n != english.NoPronoun {
			if n != english.He && n != english.She {
				continue
			}
			if pronoun != english.NoPronoun && n != pronoun {
				return nil, 0, false
			}
			places, pronoun = append(places, place{s, words.First}), n
			continue
		}
		for j, w := range s.Words[words.First:words.End] {
			if english.GenderOf(w.Form) != 0 {
				return nil, 0, false
			}
			named = named || english.Capitalized(w.Form) && (j > 0 || english.DeterminerOf(w.Form) == english.Bare)
		}
	}
	return places, pronoun, named
}

func (v Variation) regender(d *doc.Document, e doc.Entity, rng *rand.Rand) {
	places, pronoun, named := genderedPronouns(d, e)
	swap := v.Regender
	if named {
		swap = v.Misname
	}
	switch chance := rng.Float32(); {
	case len(places) == 0:
		return
	case chance < swap:
		pronoun = english.He + english.She - pronoun
	case chance < swap+v.SingularThey:
		pronoun = english.They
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
		form := pronoun.Form(english.CaseOf(folded, determiner))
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
