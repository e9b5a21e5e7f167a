package quote

import "limeric/internal/lang/english"

// describe decides whether a span is speech, and finds what its own sentences
// say of its speaker and addressee.
func (p *passage) describe(s *span) {
	c := p.content(s)
	tag := p.findTag(s)
	s.speech = s.style == dash || s.continued && s.speech || p.isSpeech(s, c, tag)
	if s.continued {
		s.speaker, s.addressee = s.speaker.via(Continuation), s.addressee.via(Continuation)
	}
	if !s.speech {
		return
	}
	first, last := s.inner()
	s.Form = Form{
		Length: c.words, Verb: linkOf(p.at(tag.verb)), Opening: linkOf(p.at(first)),
		Asks: p.at(last).initial() == '?', BreaksOff: p.at(last).isDash(),
	}
	s.lively = c.exclaims || tag.verb != none && !english.IsNeutralSpeechVerb(p.words[tag.verb].Form)

	if speaker := p.party(tag.speaker, tag.cue); speaker.known() {
		if s.continued && s.speaker.differs(speaker) {
			s.turn, s.continued = turn{lively: s.lively}, false
		}
		s.speaker, s.Tagged = speaker, true
	}
	s.GoesOn = s.continued
	if signer := p.party(p.signer(s), Letter); signer.known() {
		s.speaker, s.Tagged = signer, true
	}
	if addressee := p.party(p.addresseeOf(tag), SpeechVerb); addressee.known() {
		s.addressee = addressee
	} else if vocative := p.party(p.vocative(s), Vocative); vocative.known() &&
		(s.speaker.cue != Letter || !vocative.same(s.speaker)) {
		s.addressee = vocative
	}
	s.lively = s.lively || s.addressee.cue == Vocative || s.speaker.isNarrator() || s.style == dash
}

func linkOf(w *word) Link {
	switch {
	case english.ResumesSpeech(w.Form):
		return Resumes
	case english.AnswersSpeech(w.Form):
		return Replies
	}
	return NoLink
}

// content sums up the words of a quotation.
type content struct {
	words int
	// capitalized tells that the first word is, and titled that all the long ones are.
	capitalized, titled bool
	// personal tells that it has "I" or "you", and clausal that it has a finite verb.
	personal, clausal bool
	exclaims          bool
}

func (p *passage) content(s *span) content {
	c := content{titled: true}
	first, last := s.inner()
	for i := first; i <= last; i++ {
		w := &p.words[i]
		if w.isPunctuation() {
			c.exclaims = c.exclaims || w.initial() == '?' || w.initial() == '!'
			continue
		}
		if c.words++; c.words == 1 {
			c.capitalized = w.capitalized()
		}
		participant := english.ParticipantOf(w.Form)
		c.personal = c.personal || w.UPOS != "PROPN" &&
			(participant == english.SpeakingParticipant || participant == english.AddressedParticipant)
		c.clausal = c.clausal || w.isFinite()
		if w.lowerCase() && (!english.Dangles(w.Form) || w.isVerb()) {
			c.titled = false
		}
	}
	c.titled = c.titled && c.capitalized
	return c
}

// isSpeech tells speech from titles, mentioned words and scare quotes. Speech
// stands apart from the sentence around it; they are phrases of that sentence.
func (p *passage) isSpeech(s *span, c content, tag tag) bool {
	_, last := s.inner()
	before, end, after := p.at(s.first-1), p.at(last), p.at(s.last+1)
	startsApart := p.startsSentence(s.first) || before.isPause() || before.isStop() || before.depth > s.depth ||
		english.IsSpeechVerb(before.Form) && !english.IntroducesName(before.Form)
	endsApart := end.isStop() || end.isPause() || s.last == len(p.words)-1
	switch {
	case c.words == 0:
		return false
	case tag.cue == SpeechVerb && tag.adjacent && (startsApart || !c.titled):
		return true
	case s.first == 0 && p.newParagraph &&
		(after.isDash() && p.at(s.last+2).lowerCase() || end.Form == "," && tag.adjacent):
		return true
	case s.first == 0 && s.last == len(p.words)-1 && (end.isStop() || s.unfinished):
		return true
	case c.titled && c.words > 1 && !c.exclaims && (!p.startsSentence(s.first) || !end.isStop()):
		return false
	case startsApart && endsApart:
		return c.capitalized && (p.startsSentence(s.first) || !c.titled || c.exclaims || tag.verb != none) ||
			c.clausal || c.personal || c.exclaims || tag.adjacent
	case english.IntroducesName(before.Form) || c.titled:
		return false
	case startsApart && after.isPunctuation():
		return c.clausal || c.personal
	}
	// A part of what was said: He was "proud of my team", he said.
	return c.personal && (c.clausal || tag.cue == SpeechVerb) || c.words > 4 && (tag.cue == SpeechVerb || c.clausal)
}

func (p *passage) startsSentence(i int) bool { return p.words[i].sentence.First == i }
