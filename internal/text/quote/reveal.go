package quote

import (
	"slices"

	"limeric/internal/doc"
)

// Revelation is a word of the narration that names the speaker of the turn before it: "It was Ana who spoke."
type Revelation struct {
	Position
	Voice int
}

// reveal looks at the first sentence after a turn, which is in some words of narration.
func (c *conversation) reveal(p *passage, words doc.Range) {
	first := words.First
	for first < words.End && !p.startsSentence(first) {
		first++
	}
	if first == words.End || !c.awaitsName {
		return
	}
	c.awaitsName = false
	if who := p.revealed(first, c.unheralded); who != none && p.words[who].depth == 0 {
		c.last.speaker = p.party(who, NearbySubject)
		c.revelations = append(c.revelations, Revelation{p.words[who].position, c.last.voice})
	}
}

// revealed returns X in a sentence that opens "It was X who spoke", "The speaker was X" or "The voice was X's",
// or none. A bare "It was X." will do where nobody is known to be there.
func (p *passage) revealed(first int, bare bool) int {
	verb := first + 1
	if p.at(first).is("the") && (p.at(verb).is("speaker") || p.at(verb).is("voice")) {
		verb, bare = verb+1, true
	} else if !p.at(first).is("it") {
		return none
	}
	if !p.at(verb).is("was") && !p.at(verb).is("is") {
		return none
	}
	start := verb + 1
	if p.at(start).is("that") && p.at(start+1).is("of") {
		start += 2
	}
	who := p.phraseFrom(start)
	if who == none {
		return none
	}
	rest := p.words[who:min(who+maxPhraseWords, p.words[first].sentence.End)]
	speaks := slices.ContainsFunc(rest, func(w word) bool { return w.is("spoke") || w.is("speaking") || w.is("voice") })
	who = p.personBehind(who)
	if (bare || speaks) && p.isPerson(who) && p.words[who].isNoun() && !p.words[who].is("voice") {
		return who
	}
	return none
}
