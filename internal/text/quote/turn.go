package quote

// A turn is what one speaker says before another speaks. The zero value is none.
type turn struct {
	speaker, addressee party
	voice, answers     int
	// lively tells that it reads as talk, and not as a statement to the press.
	lively bool
}

// maxCurtWords is the length up to which a turn is too short for a report to quote.
const maxCurtWords = 4

// sameTurn returns the first span with the later speeches at its level that have
// the same speaker. By convention a paragraph has one, unless its tags or its
// narration say otherwise. In a flat text only a sentence does.
func (p *passage) sameTurn(spans []span) []*span {
	group := []*span{&spans[0]}
	speaker := spans[0].speaker
	for i := 1; i < len(spans) && spans[i].depth >= spans[0].depth; i++ {
		s, last := &spans[i], group[len(group)-1].last
		if !s.speech || s.depth > spans[0].depth {
			continue
		}
		// Two quotations with nothing between them are two speakers.
		if s.first == last+1 || s.speaker.cue == SpeechVerb && speaker.known() && s.changes(speaker) {
			break
		}
		if s.depth == 0 && p.startsSentence(s.first) && s.style != dash {
			narrated := p.words[s.first-1].sentence.First > last
			if p.flat || narrated && !s.speaker.known() && p.party(p.actorBefore(s.first), NearbySubject).differs(speaker) {
				break
			}
		}
		speaker = s.speaker.or(speaker)
		group = append(group, s)
	}
	return group
}

// changes reports whether the tag of s brings in someone other than the speaker
// so far. A pronoun goes on with the same person; a new name or description does not.
func (s *span) changes(speaker party) bool {
	if s.speaker.isPronoun() || s.speaker.named && speaker.named {
		return speaker.differs(s.speaker)
	}
	return s.speaker.name != speaker.name
}

// merge pools what the quotations of one turn say of it.
func merge(group []*span) turn {
	t, length := group[0].turn, group[0].Length
	for _, s := range group[1:] {
		if !t.speaker.known() || s.speaker.cue == Letter || s.speaker.cue == SpeechVerb && t.speaker.cue != SpeechVerb {
			t.speaker = s.speaker
		}
		if !t.addressee.known() || s.addressee.named && !t.addressee.named {
			t.addressee = s.addressee
		}
		t.lively = t.lively || s.lively
		length += s.Length
	}
	t.lively = t.lively || length <= maxCurtWords
	return t
}

// share fills in each quotation from its turn. One with no tag follows the last that has.
func share(t turn, group []*span) {
	speaker := t.speaker
	if speaker.cue == SpeechVerb && len(group) > 1 {
		speaker.cue = Continuation
	}
	for i, s := range group {
		s.GoesOn = s.GoesOn || i > 0
		if s.speaker.cue == SpeechVerb {
			speaker = s.speaker.via(Continuation)
		} else {
			s.speaker = speaker
		}
		s.addressee = s.addressee.or(t.addressee)
		s.voice, s.answers = t.voice, t.answers
	}
}

// speaksOf reports whether a turn has the person's name in it, other than to say
// "I am Ana". People seldom name themselves.
func (p *passage) speaksOf(group []*span, who party) bool {
	if !who.named {
		return false
	}
	for _, s := range group {
		for i := s.first; i <= s.last; i++ {
			w := &p.words[i]
			if w.UPOS == "PROPN" && !w.has("flat") && !w.has("compound") && p.dependent(i, "cop") == none &&
				p.party(i, NearbySubject).same(who) {
				return true
			}
		}
	}
	return false
}

// announcement returns the turn that a passage leads up to by ending "she said:".
func (p *passage) announcement() turn {
	if !p.at(len(p.words) - 1).isPause() {
		return turn{}
	}
	tag := p.tagBefore(len(p.words), 0)
	return turn{speaker: p.party(tag.speaker, tag.cue), addressee: p.party(p.addresseeOf(tag), SpeechVerb)}
}
