package quote

import (
	"cmp"
	"strings"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// A party is a mention of a speaker or an addressee. The zero value is nobody.
type party struct {
	position Position
	cue      Cue
	// name is the mention's name or head word, in lower case.
	name string
	// named tells that it is a proper name, and described that it is a common noun.
	named, described bool
	// gender is what a pronoun, a title or a noun shows.
	gender grammar.Gender
}

func (a party) known() bool { return a.cue != NoCue }

func (a party) isPronoun() bool { return a.name == "he" || a.name == "she" || a.name == "they" }

func (a party) isNarrator() bool { return a.name == "i" }

// via returns the same party, found by another cue.
func (a party) via(cue Cue) party {
	if a.known() {
		a.cue = cue
	}
	return a
}

// or returns a if it is known, and otherwise b.
func (a party) or(b party) party {
	if a.known() {
		return a
	}
	return b
}

// same reports whether two mentions are surely one person. Two of "she" are not.
func (a party) same(b party) bool {
	if a.named && b.named && a.name != b.name { // a full name and its surname
		return strings.HasSuffix(a.name, " "+b.name) || strings.HasSuffix(b.name, " "+a.name)
	}
	return a.known() && a.name == b.name && (a.named || a.described || a.isNarrator())
}

// differs reports whether two mentions are surely two people.
func (a party) differs(b party) bool {
	switch {
	case !a.known() || !b.known() || a.name == b.name:
		return false
	case a.gender != 0 && b.gender != 0 && a.gender != b.gender:
		return true
	case a.named && b.named:
		return !strings.Contains(a.name, b.name) && !strings.Contains(b.name, a.name)
	}
	return a.isNarrator() || b.isNarrator()
}

// resembles reports whether two mentions are likely to be one person, as a name
// and a part of it are.
func (a party) resembles(b party) bool {
	return a.same(b) || a.named && b.named && !a.differs(b)
}

// personBehind returns the owner where word i is a voice or what it says: "her
// voice", "his reply", "the voice of Tom". Otherwise it returns i.
func (p *passage) personBehind(i int) int {
	if !english.IsUtterance(p.words[i].Form) {
		return i
	}
	if owner := p.dependent(i, "nmod:poss"); owner != none {
		return owner
	}
	if p.at(i + 1).is("of") {
		if owner := p.phraseFrom(i + 2); p.isPerson(owner) {
			return owner
		}
	}
	return i
}

// party describes the person at word i, which may be none.
func (p *passage) party(i int, cue Cue) party {
	if i == none {
		return party{}
	}
	i = p.personBehind(i)
	w := &p.words[i]
	who := party{position: w.position, cue: cue, named: w.UPOS == "PROPN", described: w.UPOS == "NOUN" && !w.is("voice")}
	first, end := i, i+1
	if who.named {
		for first > w.sentence.First && p.words[first-1].UPOS == "PROPN" {
			first--
		}
		for end < w.sentence.End && p.words[end].UPOS == "PROPN" {
			end++
		}
	}
	if end-first == 1 && english.IsTermOfAddress(w.Form) { // Taggers take "Sir" for a name.
		who.named, who.described = false, true
	}
	forms := make([]string, 0, maxPhraseWords)
	for j := first; j < min(end, first+maxPhraseWords); j++ {
		forms = append(forms, p.words[j].Form)
	}
	who.name = strings.Clone(strings.ToLower(strings.Join(forms, " ")))
	who.name = english.SubjectForm(who.name)
	who.gender = cmp.Or(english.NominativeOf(w.Form).Gender(), english.GenderOf(p.words[first].Form))
	return who
}
