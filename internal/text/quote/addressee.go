package quote

import (
	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// addresseeOf finds whom a tag says is spoken to: "told Tom", "said to her",
// "said Ana, turning to the boy". It may be none.
func (p *passage) addresseeOf(t tag) int {
	if t.verb == none || t.cue != SpeechVerb || p.words[t.verb].is("according") {
		return none
	}
	verb := &p.words[t.verb]
	if next := t.verb + 1; t.speaker < t.verb && p.at(next).depth == verb.depth && verb.sentence.Has(next) {
		// The subject of "said he was" is no addressee, nor is the object of "called him a fool".
		object := p.phraseFrom(next)
		if w := p.at(object); p.isPerson(object) && !w.has("nsubj") && !w.isSubjectPronoun() && !w.is("voice") &&
			!english.IntroducesName(verb.Form) {
			return object
		}
	}
	for i := t.verb + 1; i < min(t.verb+maxTagWords, verb.sentence.End) && p.words[i].depth == verb.depth; i++ {
		w := &p.words[i]
		if w.isVerb() && w.XPOS != "VBG" {
			break
		}
		object := none
		if w.is("to") || w.is("at") || w.is("addressing") || w.is("of") && i == t.verb+1 {
			object = p.phraseFrom(i + 1)
		}
		if object != t.speaker && p.isPerson(object) {
			return object
		}
	}
	return none
}

// vocative finds someone who is called by name in a quotation, or failing that by
// a term such as "sir". It may be none.
func (p *passage) vocative(s *span) int {
	found := none
	first, last := s.inner()
	for i := first; i <= last; i++ {
		w := &p.words[i]
		if w.depth != s.depth+1 || !w.isNoun() || !w.has("vocative") && !p.standsAlone(i, first, last) {
			continue
		}
		if w.UPOS == "PROPN" && p.isPerson(i) && !w.is("God") && !w.is("Lord") {
			return i
		}
		if found == none && english.IsTermOfAddress(w.Form) {
			found = i
		}
	}
	return found
}

// standsAlone reports whether word i heads a short phrase that commas set off at
// either end of a clause, within the words first to last. Parsers often take such
// a vocative for an appositive or an object.
func (p *passage) standsAlone(i, first, last int) bool {
	nouns := doc.Range{First: i, End: i + 1}
	for nouns.First > first && p.words[nouns.First-1].isNoun() && nouns.Len() < maxPhraseWords {
		nouns.First--
	}
	for nouns.End <= last && p.words[nouns.End].isNoun() && nouns.Len() < maxPhraseWords {
		nouns.End++
	}
	if p.headOf(nouns) != i {
		return false
	}
	left := nouns.First - 1
	for p.at(left).is("my") || p.at(left).is("dear") {
		left--
	}
	before, after := p.at(left), p.at(nouns.End)
	if before.Form == "," {
		// After a noun it is an appositive or an item of a list: "my friend, Tom."
		w, earlier := &p.words[i], p.at(left-1)
		listed := earlier.UPOS == "PROPN" || earlier.isNoun() && w.has("appos") || w.has("conj") && after.Form == ","
		return (after.isStop() || after.isPause() || nouns.End > last) && (!listed || w.is("sir"))
	}
	next := p.at(nouns.End + 1)
	return (left < first || before.isStop()) &&
		(after.Form == "!" ||
			after.Form == "," && !p.words[i].has("nsubj") && (next.UPOS == "PRON" || next.isVerb() || nouns.End == last))
}
