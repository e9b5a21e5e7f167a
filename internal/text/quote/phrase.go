package quote

import (
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// maxPhraseWords bounds a noun phrase that is found by its tags.
const maxPhraseWords = 10

func (w *word) isNoun() bool { return w.UPOS == "NOUN" || w.UPOS == "PROPN" }

func (w *word) isNominal() bool {
	return w.isNoun() || w.UPOS == "PRON" || w.UPOS == "NUM" || w.UPOS == "ADJ" || w.UPOS == "DET"
}

func (w *word) isSubjectPronoun() bool {
	return w.Form == "I" || w.is("he") || w.is("she") || w.is("we") || w.is("they")
}

func (w *word) isPossessive() bool { return w.XPOS == "PRP$" || w.XPOS == "POS" }

// phraseFrom returns the head of the simple noun phrase that starts at word
// first, or none.
func (p *passage) phraseFrom(first int) int {
	start := p.at(first)
	if start.isSubjectPronoun() || start.UPOS == "PRON" && !start.isPossessive() {
		return first
	}
	// nouns is the last row of nouns: "mother" in "Tom's old mother".
	var nouns doc.Range
	last := none
scan:
	for i := first; i < min(first+maxPhraseWords, start.sentence.End) && p.words[i].depth == start.depth; i++ {
		w := &p.words[i]
		afterNoun := nouns.Len() > 0 && nouns.End == i
		switch {
		case w.isNoun() || i == first && w.capitalized() && !p.startsSentence(i) && w.UPOS != "DET" && w.UPOS != "PRON":
			if !afterNoun || w.capitalized() && p.words[i-1].lowerCase() {
				nouns.First = i
			} else if w.lowerCase() && p.words[i-1].UPOS == "PROPN" && p.words[i-1].head != i && p.words[i-1].head <= i {
				break scan // "said Tom one day"
			}
			nouns.End = i + 1
		case w.XPOS == "POS", w.Form == "-" && p.touches(i) && p.touches(i+1):
		case afterNoun:
			break scan
		case w.UPOS == "DET" || w.UPOS == "ADJ" || w.UPOS == "NUM" || w.isPossessive() || i > first && w.has("amod"):
			last = i
		default:
			break scan
		}
	}
	if nouns.Len() == 0 { // "the other", "one"
		if p.at(last).is("the") || p.at(last).is("a") {
			return none
		}
		return last
	}
	return p.headOf(nouns)
}

// headOf returns the word of a row of nouns that the tree makes its head.
func (p *passage) headOf(nouns doc.Range) int {
	i := nouns.End - 1
	for range nouns.Len() {
		if nouns.Has(p.words[i].head) {
			i = p.words[i].head
		}
	}
	// A hyphenated name may have its head before the hyphen.
	if w := &p.words[i]; w.has("flat") && w.head != none {
		return w.head
	}
	return i
}

// phraseBefore returns the head of the noun phrase just before verb v, or none.
func (p *passage) phraseBefore(v int) int {
	verb := &p.words[v]
	i := v - 1
	for p.at(i).UPOS == "ADV" || p.at(i).UPOS == "AUX" {
		i--
	}
	if w := p.at(i); !verb.sentence.Has(i) || w.depth != verb.depth || !w.isNoun() && !w.isSubjectPronoun() {
		return none
	}
	nouns := doc.Range{First: i, End: i + 1}
	for p.words[i].isNoun() && nouns.First > verb.sentence.First && p.words[nouns.First-1].isNoun() {
		nouns.First--
	}
	return p.headOf(nouns)
}

// isPerson reports whether word i could name someone who speaks.
func (p *passage) isPerson(i int) bool {
	w := p.at(i)
	switch w.UPOS {
	case "PRON":
		return english.ParticipantOf(w.Form) != english.NoParticipant
	case "PROPN":
		return w.nameType == "" || strings.EqualFold(w.nameType, "person") || w.nameType == "animal"
	}
	return w.UPOS == "NOUN" && english.IsSpeakerNoun(w.Form)
}
