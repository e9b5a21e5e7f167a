package quote

import (
	"strings"

	"limeric/internal/english"
)

// A party is a mention of a speaker or an addressee. The zero value is nobody.
type party struct {
	position Position
	cue      Cue
	// name is the mention's name or head word, in lower case.
	name string
	// named tells that it is a proper name, and described that it is a common noun.
	named, described bool
}

func (a party) known() bool { return a.cue != NoCue }

func (a party) isPronoun() bool { return a.name == "he" || a.name == "she" || a.name == "they" }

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
	return a.known() && a.name == b.name && (a.named || a.described || a.name == "i")
}

// differs reports whether two mentions are surely two people.
func (a party) differs(b party) bool {
	switch {
	case !a.known() || !b.known() || a.name == b.name:
		return false
	case a.named && b.named:
		return !strings.Contains(a.name, b.name) && !strings.Contains(b.name, a.name)
	}
	return a.name == "i" || b.name == "i" || a.name == "he" && b.name == "she" || a.name == "she" && b.name == "he"
}

// personBehind returns the owner where word i is a voice: "her voice", "the voice
// of Tom". Otherwise it returns i.
func (p *passage) personBehind(i int) int {
	if !p.words[i].is("voice") {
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
	forms := make([]string, 0, maxPhraseWords)
	for j := first; j < min(end, first+maxPhraseWords); j++ {
		forms = append(forms, p.words[j].Form)
	}
	who.name = strings.Clone(strings.ToLower(strings.Join(forms, " ")))
	who.name = english.SubjectForm(who.name)
	return who
}
