package quote

import (
	"strings"

	"limeric/internal/lang/english"
)

// A tag is the clause that reports a quotation: "she said".
type tag struct {
	// verb and speaker are words, or none.
	verb, speaker int
	cue           Cue
	// adjacent tells that only punctuation parts the clause from the quotation.
	adjacent bool
}

var noTag = tag{verb: none, speaker: none}

// maxTagWords bounds the words between a quotation and the verb of a tag after it.
const maxTagWords = 14

// findTag returns the best tag in the sentences of a quotation.
func (p *passage) findTag(s *span) tag {
	after := p.tagAfter(s)
	if after.cue == SpeechVerb {
		return after
	}
	if s.opened {
		if before := p.tagBefore(s.first, s.depth); before.cue == SpeechVerb || after.cue == NoCue && before.cue != NoCue {
			return before
		}
	}
	if after.cue == NoCue {
		return p.governingTag(s)
	}
	return after
}

// tagAfter matches `"...," said Tom` and `"...," the old man said`.
func (p *passage) tagAfter(s *span) tag {
	if !s.closed && s.style != dash {
		return noTag
	}
	if author := p.signature(s.last); author != none && s.depth == 0 {
		return tag{none, author, NearbySubject, true}
	}
	i := s.last + 1
	for p.at(i).isPause() {
		i++
	}
	_, last := s.inner()
	start, end := p.at(i), p.at(last)
	// After a full stop comes narration, unless it goes on in lower case.
	separate := end.Form == "." && !start.lowerCase() && i == s.last+1
	if start.depth != s.depth || start.isPunctuation() || start.UPOS == "CCONJ" || start.UPOS == "SCONJ" {
		return noTag
	}
	if speaker := p.accordingTo(i); speaker != none {
		return tag{i, speaker, SpeechVerb, !separate}
	}
	if speaker := p.utterer(i); speaker != none {
		return tag{i, speaker, SpeechVerb, true}
	}
	// The comma of `"Yes," he smiled` makes any verb report speech.
	reports := (end.Form == "," || end.isStop() && start.lowerCase()) && p.at(s.first+1).capitalized()
	for v := i; v < min(i+maxTagWords, start.sentence.End) && p.words[v].depth == s.depth; v++ {
		w := &p.words[v]
		speaks := p.isSpeechVerb(v) ||
			v == i && w.lowerCase() && (english.IsSpeechVerb(w.Form) || reports && p.invertsOddVerb(v))
		if !speaks && (w.UPOS != "VERB" || !w.isFinite() || w.has("acl")) {
			continue
		}
		if w.is("heard") {
			continue
		}
		if !speaks && !reports || separate && !p.endsTag(v, i) {
			break
		}
		speaker := p.subjectOfTag(v, i)
		switch {
		case speaker == none:
			return noTag
		case speaks && !p.leadsOn(v, s):
			return tag{v, speaker, SpeechVerb, true}
		case p.isPerson(speaker) && reports:
			return tag{v, speaker, NearbySubject, true}
		}
		break
	}
	return noTag
}

// invertsOddVerb reports whether word v is a verb before its subject, though no
// list has it: `"Aw," fleered Jack.`
func (p *passage) invertsOddVerb(v int) bool {
	w, start := &p.words[v], v+1
	if w.isVerb() && !w.is("was") && (p.at(start).is("in") || p.at(start).is("out")) { // put in, broke out
		return p.isPerson(p.phraseFrom(start + 1))
	}
	subject := p.phraseFrom(start)
	return strings.HasSuffix(w.Form, "ed") && subject != none &&
		(p.isPerson(subject) || p.words[subject].capitalized() || p.at(subject+1).isPunctuation() && p.at(start).is("the"))
}

// utterer returns X where "was X's reply" or "came X's voice" starts at word i, or none.
func (p *passage) utterer(i int) int {
	if w := p.at(i); w.Form != "was" && w.Form != "were" && w.Form != "came" {
		return none
	}
	owner := none
	for j := i + 1; j < min(i+maxPhraseWords, p.words[i].sentence.End) && p.words[j].depth == p.words[i].depth; j++ {
		switch w := &p.words[j]; {
		case w.XPOS == "PRP$" || w.Form == "her":
			owner = j
		case w.XPOS == "POS":
			owner = p.phraseBefore(j)
		case english.IsUtterance(w.Form):
			if owner == none && p.at(j+1).is("of") {
				owner = p.phraseFrom(j + 2)
			}
			return owner
		case w.isPause():
			return none
		}
	}
	return none
}

// endsTag reports whether the clause from word start, with verb v, is a bare
// "Tom said.", and so reports the quotation before it despite a full stop.
func (p *passage) endsTag(v, start int) bool {
	return v-start <= 3 && p.at(v+1).Form == "." && english.IsNeutralSpeechVerb(p.words[v].Form)
}

// leadsOn reports whether verb v starts a new sentence's report of something
// other than the quotation s before it: `"Go!" Tom said that he would.`
func (p *passage) leadsOn(v int, s *span) bool {
	_, last := s.inner()
	if p.at(v + 1).is("that") {
		return p.at(last).isStop() && !p.at(s.last+1).lowerCase()
	}
	return p.words[v].sentence != p.words[s.last].sentence && p.at(v+1).Form == ":"
}

// subjectOfTag finds the subject of verb v, in a tag that begins at word start.
func (p *passage) subjectOfTag(v, start int) int {
	if overheard := p.overheard(v); overheard != none {
		return overheard
	}
	inverted := true
	for i := start; i < v; i++ {
		inverted = inverted && (p.words[i].UPOS == "ADV" || p.words[i].UPOS == "AUX")
	}
	if inverted {
		// Parsers take this subject for an object, so only the order counts.
		i := v + 1
		if p.at(i).Form == "," { // interposed, more softly, a young wife
			i++
			for p.at(i).UPOS == "ADV" {
				i++
			}
			if p.at(i).Form != "," {
				return none
			}
			i++
		}
		for p.at(i).UPOS == "ADV" || p.at(i).has("compound:prt") || p.at(i).is("in") || p.at(i).is("on") ||
			p.at(i).is("out") {
			i++
		}
		return p.phraseFrom(i)
	}
	if subject := p.dependent(v, "nsubj"); subject >= start && subject < v && p.words[subject].isNominal() {
		if first := p.phraseFrom(start); !p.isPerson(subject) && p.isPerson(first) {
			return first
		}
		return subject
	}
	return p.phraseFrom(start)
}

// tagBefore matches `Tom turned and said, "..."`, where word first opens a
// quotation or is the end of the passage.
func (p *passage) tagBefore(first, depth int) tag {
	before := p.at(first - 1)
	if before.depth != depth || !before.isPause() && before.sentence != p.at(first).sentence {
		return noTag
	}
	// A verb before an earlier quotation still counts: said "yes" and "no".
	crossed := false
	for i := first - 1; i >= before.sentence.First && p.words[i].depth >= depth; i-- {
		if p.words[i].depth > depth {
			crossed = true
			continue
		}
		speaker := p.accordingTo(i)
		if p.isQuotativeLike(i, first) {
			speaker = p.phraseBefore(i - 1)
		} else if p.isSpeechVerb(i) {
			speaker = p.subjectOf(i)
			// A thing that is found through a long chain of heads is a parser's mistake.
			if !p.isPerson(speaker) && p.at(speaker).head != i && speaker < i-1 {
				if actor := p.actor(before.sentence, depth); actor != none {
					speaker = actor
				}
			}
		}
		if speaker != none {
			return tag{
				i, speaker, SpeechVerb, !crossed && (before.isPause() || i == first-1 && !english.IntroducesName(before.Form)),
			}
		}
	}
	if before.isPause() && !crossed {
		if subject := p.actor(before.sentence, depth); subject != none {
			return tag{none, subject, NearbySubject, false}
		}
	}
	return noTag
}

// governingTag finds a speech verb later in the sentence that the tree puts
// above the quotation: It was "a disgrace" to the town, the mayor said.
func (p *passage) governingTag(s *span) tag {
	_, i := s.inner()
	if i < s.first {
		return noTag
	}
	for range p.words[i].sentence.Len() { // the bound guards against a cycle
		if i = p.words[i].head; i == none {
			break
		}
		if i > s.last && p.words[i].depth == s.depth && p.isSpeechVerb(i) {
			if speaker := p.subjectOf(i); speaker != none {
				return tag{i, speaker, SpeechVerb, false}
			}
		}
	}
	return noTag
}

// isSpeechVerb trusts "said" whatever its tag, and "cries" only as a verb.
func (p *passage) isSpeechVerb(i int) bool {
	w := p.at(i)
	return w.Form == "said" || w.UPOS == "VERB" && !w.has("amod") && english.IsSpeechVerb(w.Form)
}

// isQuotativeLike reports whether word i is the "like" of `she was like, "No"`,
// before a quotation that opens at word first.
func (p *passage) isQuotativeLike(i, first int) bool {
	return p.words[i].is("like") && p.at(i-1).UPOS == "AUX" && (i == first-1 || i == first-2 && p.words[i+1].isPause()) &&
		p.isPerson(p.phraseBefore(i-1))
}

// signature returns the name that ends a passage after a dash, as under an
// epigraph, where the quotation ends at word last. It may be none.
func (p *passage) signature(last int) int {
	if !p.at(last+1).isDash() || len(p.words)-last > maxPhraseWords || !p.at(last+2).capitalized() {
		return none
	}
	for i := last + 2; i < len(p.words); i++ {
		if p.words[i].isVerb() {
			return none
		}
	}
	return p.phraseFrom(last + 2)
}

// accordingTo returns the head of X where "according to X" starts at word i.
func (p *passage) accordingTo(i int) int {
	if p.at(i).is("according") && p.at(i+1).is("to") {
		return p.phraseFrom(i + 2)
	}
	return none
}

// overheard returns X where verb v is that of "heard X say", or none.
func (p *passage) overheard(v int) int {
	for i := v - 2; i >= max(v-5, p.words[v].sentence.First) && !p.words[i+1].isPunctuation(); i-- {
		if w := &p.words[i]; w.is("heard") || w.is("hear") || w.is("overheard") {
			if i == v-2 {
				return v - 1
			}
			return p.phraseBefore(v)
		}
	}
	return none
}

// subjectOf finds who does verb v, though it may share its subject with another:
// "turned and said", "went on to say", "left, saying", "the man who said".
func (p *passage) subjectOf(v int) int {
	depth := p.words[v].depth
	// An inverted tag after an earlier quotation: "Yes," said Tom, "I will."
	if before := p.at(v - 1); before.depth > depth || before.Form == "," && p.at(v-2).depth > depth {
		if subject := p.subjectOfTag(v, v); subject != none {
			return subject
		}
	}
	if p.at(v - 1).isSubjectPronoun() {
		return v - 1
	}
	if overheard := p.overheard(v); overheard != none {
		return overheard
	}
	for i, steps := v, 0; i != none && p.words[i].depth == depth && steps < 4; i, steps = p.words[i].head, steps+1 {
		w := &p.words[i]
		subject := p.dependent(i, "nsubj")
		switch {
		case subject != none && p.words[subject].Deprel == "nsubj:pass" && i == v:
			return p.dependent(i, "obl:agent")
		case subject != none && p.words[subject].XPOS != "WP" && p.words[subject].XPOS != "WDT":
			if !p.words[subject].isNominal() || p.words[subject].is("it") {
				return none
			}
			return subject
		case w.has("acl") && p.at(w.head).isNominal():
			return w.head
		case !w.has("conj") && !w.has("xcomp") && !w.has("advcl") && !w.has("parataxis"):
			return p.phraseBefore(v)
		}
	}
	return p.phraseBefore(v)
}
