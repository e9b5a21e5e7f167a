package quote

import "limeric/internal/lang/english"

// dashes finds speech that a dash opens and no mark closes:
//
//	— Come up, he said. It is late.
type dashes struct {
	// usual tells that the text has shown such a paragraph to be speech, and no
	// item of a list.
	usual bool
	// announced tells that the last paragraph ended "she said:".
	announced bool
}

// maxDashTagWords bounds the subject of a tag that only its words set apart.
const maxDashTagWords = 4

// find returns the speech before a paragraph's tag and after it, or nil.
func (d *dashes) find(p *passage) []span {
	announced := d.announced
	last := len(p.words) - 1
	d.announced = p.at(last).Form == ":" && (p.isSpeechVerb(last-1) || p.isSpeechVerb(last-2))
	mark := p.at(0).Form
	if !p.newParagraph || mark != "—" && mark != "―" && mark != "--" || !p.at(1).capitalized() ||
		!p.at(last).isPunctuation() {
		return nil
	}
	start, verb := p.unmarkedTag()
	if d.usual = d.usual || verb != none || announced && !p.isListItem(); !d.usual {
		return nil
	}
	if verb == none {
		return []span{{first: 0, last: last, style: dash, opened: true}}
	}
	spans := []span{{first: 0, last: start - 1, style: dash, opened: true}}
	if rest := p.endOfUnmarkedTag(verb); rest <= last {
		spans = append(spans, span{first: rest, last: last, style: dash})
	}
	return spans
}

// isListItem reports whether a passage has nothing of talk in it.
func (p *passage) isListItem() bool {
	c := p.content(&span{last: len(p.words) - 1, opened: true})
	return !c.personal && !c.exclaims
}

// unmarkedTag finds the first word and the verb of the first "he said" or "said
// Tom" that follows a comma, a question or an exclamation. Both may be none.
func (p *passage) unmarkedTag() (start, verb int) {
	for i := 2; i < len(p.words); i++ {
		if before := &p.words[i-1]; before.Form != "," && (!before.isStop() || before.Form == ".") {
			continue
		}
		for v := i; v <= i+maxDashTagWords && v < len(p.words) && (!p.words[v].isPunctuation()); v++ {
			w := &p.words[v]
			if !english.IsSpeechVerb(w.Form) || w.XPOS != "VBD" && w.XPOS != "VBN" && w.Form != "said" {
				continue
			}
			speaker := p.phraseFrom(i)
			if v == i {
				speaker = p.phraseFrom(v + 1)
			}
			if p.isPerson(speaker) && !p.words[speaker].is("you") && !p.reportsClause(v, speaker) {
				return i, v
			}
			break
		}
	}
	return none, none
}

// reportsClause reports whether a clause follows verb v, so that it is no tag: "he said it was late".
func (p *passage) reportsClause(v, speaker int) bool {
	next := p.at(v + 1)
	return speaker < v && (next.is("that") || next.isSubjectPronoun() || next.is("it") || next.is("you"))
}

// endOfUnmarkedTag returns the word after the tag with verb v. That is the end of
// its sentence, or a comma that no participle follows.
func (p *passage) endOfUnmarkedTag(v int) int {
	end := p.words[v].sentence.End
	for i := v + 1; i < end; i++ {
		if next := p.at(i + 1); p.words[i].Form == "," && next.XPOS != "VBG" && next.UPOS != "ADV" && next.UPOS != "ADP" {
			return i + 1
		}
	}
	return end
}
