package quote

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// actor returns the person that a sentence's narration is about: one whose voice
// is heard, or else the subject of its first main clause, or the owner in "Tom's
// face fell". It may be none.
func (p *passage) actor(sentence doc.Range, depth int) int {
	if heard := p.heard(sentence, depth); heard != none {
		return heard
	}
	for i := sentence.First; i < sentence.End; i++ {
		w := &p.words[i]
		verb := p.at(w.head)
		if w.depth != depth || !w.has("nsubj") || verb.has("acl") || verb.has("advcl") || verb.has("ccomp") {
			continue
		}
		if owner := p.dependent(i, "nmod:poss"); p.isPerson(owner) && !p.isPerson(i) {
			return owner
		}
		if p.isIndividual(i) {
			return i
		}
	}
	return none
}

// isIndividual reports whether word i could name one person whom narration tells of.
func (p *passage) isIndividual(i int) bool {
	w := p.at(i)
	n := english.NominativeOf(w.Form)
	return p.isPerson(i) && n != grammar.They && n != grammar.We && n != grammar.You
}

// heard returns who speaks in a sentence that ends "Ana spoke", "heard her speak"
// or "Ana's voice", or none.
func (p *passage) heard(sentence doc.Range, depth int) int {
	const reach = 3 // words, with the stop
	for i := sentence.End - 1; i >= max(sentence.End-reach, sentence.First) && p.words[i].depth == depth; i-- {
		who := none
		switch w := &p.words[i]; {
		case w.is("voice"):
			if owner := p.personBehind(i); owner != i && p.at(w.head).Lemma == "hear" {
				who = owner
			}
		case w.is("spoke") || w.is("speak") && p.overheard(i) != none:
			who = p.subjectOf(i)
		}
		if p.isPerson(who) {
			return who
		}
	}
	return none
}

// actorAfter returns the person whose action follows a quotation in its
// paragraph: `"No." Tom frowned.` It may be none.
func (p *passage) actorAfter(s *span) int {
	if next := p.at(s.last + 1); next.depth == 0 {
		return p.actor(doc.Range{First: s.last + 1, End: next.sentence.End}, 0)
	}
	return none
}

// actorBefore returns the last person to act in the narration that ends before
// word end, or none.
func (p *passage) actorBefore(end int) int {
	const reach = 3 // sentences
	for range reach {
		last := p.at(end - 1)
		if last.depth != 0 {
			break
		}
		if actor := p.actor(doc.Range{First: last.sentence.First, End: end}, 0); actor != none {
			return actor
		}
		end = last.sentence.First
	}
	return none
}

// maxCast is how many people a scene remembers.
const maxCast = 8

// cast is the people whom the narration has lately told of, the latest first.
type cast []party

func (c *cast) add(who party) {
	if !who.known() {
		return
	}
	*c = slices.DeleteFunc(*c, func(other party) bool { return other.name == who.name })
	*c = slices.Insert((*c)[:min(len(*c), maxCast-1)], 0, who)
}

// watch adds the people who act, or are acted on, in some words of narration.
func (c *cast) watch(p *passage, words doc.Range) {
	// Only the last few can stay, so they are found from the end.
	var found []int
	for i := words.End - 1; i >= words.First && len(found) < maxCast; i-- {
		w := &p.words[i]
		if w.depth == 0 && (w.has("nsubj") || w.has("obj") || w.has("iobj") || w.has("obl")) && p.isIndividual(i) {
			found = append(found, i)
		}
	}
	for _, i := range slices.Backward(found) {
		c.add(p.party(i, NearbySubject))
	}
}

// besides returns the latest person who is not the given one and who may speak. It
// prefers one who is surely another.
func (c cast) besides(one party, may func(party) bool) party {
	var perhaps party
	for _, who := range c {
		switch {
		case !may(who):
		case who.differs(one):
			return who
		case !who.isPronoun() && !one.isPronoun() && !who.resembles(one):
			perhaps = perhaps.or(who)
		}
	}
	return perhaps
}
