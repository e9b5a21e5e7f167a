package quote

// A turn is what one speaker says before another speaks. The zero value is none.
type turn struct {
	speaker, addressee party
	voice, answers     int
	// lively tells that it reads as talk, and not as a statement to the press.
	lively bool
}

const (
	// maxSilence is how many sentences of narration a conversation outlasts.
	maxSilence = 6
	// maxCurtWords is the length up to which a turn is too short for a report to quote.
	maxCurtWords = 4
)

// conversation remembers the last two turns.
type conversation struct {
	last, beforeLast turn
	// silence counts the sentences of narration since the last turn's paragraph.
	silence int
	// interrupted tells that the last turn is in an earlier part of this paragraph.
	interrupted bool
	// announced is the turn that the last paragraph led up to: "She said:".
	announced turn
	// actor is whom the last paragraph ended with, if it had no speech.
	actor party
	// liveliness rises with each lively turn and falls with each other one. Where
	// it is low, the text is taken for a report, whose speakers do not alternate.
	liveliness int
	voices     int
}

func (c *conversation) end() {
	*c = conversation{liveliness: c.liveliness, voices: c.voices}
}

func (c *conversation) newVoice() int {
	c.voices++
	return c.voices
}

// attribute gives each speech of a passage its voice, and the speaker and
// addressee that its own sentences do not name.
func (c *conversation) attribute(p *passage, spans []span) {
	if p.newParagraph {
		c.interrupted = false
	}
	spoke := false
	for i := range spans {
		if s := &spans[i]; s.speech && (s.voice == 0 || s.continued) {
			group := sameTurn(spans[i:])
			if s.depth == 0 {
				c.take(p, group)
				spoke = true
			} else {
				t := merge(group)
				if t.voice == 0 {
					t.voice = c.newVoice()
				}
				share(t, group)
			}
		}
	}
	c.announced = p.announcement()
	c.interrupted = c.interrupted || spoke
	c.actor = party{}
	if !spoke && len(p.words) > 0 {
		c.actor = p.party(p.actorBefore(len(p.words)), NearbySubject)
		c.silence += p.words[len(p.words)-1].position.Sentence - p.words[0].position.Sentence + 1
		if c.silence > maxSilence {
			c.last, c.beforeLast = turn{}, turn{}
		}
	}
}

// sameTurn returns the first span with the later speeches at its level that have
// the same speaker. By convention a paragraph has one, unless its tags say otherwise.
func sameTurn(spans []span) []*span {
	group := []*span{&spans[0]}
	speaker := spans[0].speaker
	for i := 1; i < len(spans) && spans[i].depth >= spans[0].depth; i++ {
		s := &spans[i]
		if !s.speech || s.depth > spans[0].depth {
			continue
		}
		// Two quotations with nothing between them are two speakers.
		if s.first == group[len(group)-1].last+1 || s.speaker.cue == SpeechVerb && speaker.known() && s.changes(speaker) {
			break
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
	t, length := group[0].turn, group[0].length
	for _, s := range group[1:] {
		if !t.speaker.known() || s.speaker.cue == SpeechVerb && t.speaker.cue != SpeechVerb {
			t.speaker = s.speaker
		}
		if !t.addressee.known() || s.addressee.named && !t.addressee.named {
			t.addressee = s.addressee
		}
		t.lively = t.lively || s.lively
		length += s.length
	}
	t.lively = t.lively || length <= maxCurtWords
	return t
}

// share fills in each quotation from its turn.
func share(t turn, group []*span) {
	for _, s := range group {
		speaker := t.speaker
		if speaker.cue == SpeechVerb && len(group) > 1 {
			speaker.cue = Continuation
		}
		if s.speaker.cue != SpeechVerb {
			s.speaker = speaker
		}
		s.addressee = s.addressee.or(t.addressee)
		s.voice, s.answers = t.voice, t.answers
	}
}

// take places an outermost turn in the conversation.
func (c *conversation) take(p *passage, group []*span) {
	t := merge(group)
	if t.lively {
		c.liveliness = min(c.liveliness+3, 12)
	} else {
		c.liveliness = max(c.liveliness-1, -3)
	}
	if group[0].first == 0 && !t.speaker.known() {
		t.speaker, t.addressee = c.announced.speaker, c.announced.addressee.or(t.addressee)
	}
	goesOn := c.interrupted && !t.speaker.known()
	if !t.speaker.known() && t.voice == 0 && !goesOn {
		t.speaker = p.party(p.actorNear(group), NearbySubject).or(c.actor)
	}

	switch {
	case t.voice != 0: // it was left open
	case c.last.voice != 0 && (goesOn || c.resumes(t.speaker)):
		t.voice, t.answers = c.last.voice, c.last.answers
		t.speaker = t.speaker.or(c.last.speaker.via(Continuation))
		t.addressee = t.addressee.or(c.last.addressee.via(Continuation))
	case c.liveliness > 0:
		c.reply(&t)
	default:
		t.voice = c.newVoice()
	}
	share(t, group)
	if t.voice != c.last.voice {
		c.beforeLast = c.last
	}
	c.last, c.silence, c.interrupted = t, 0, false
}

// resumes reports whether a turn by the speaker, who may be unknown, is the last
// speaker's again.
func (c *conversation) resumes(speaker party) bool {
	last := c.last.speaker
	switch {
	case !speaker.known():
		return c.liveliness <= 0
	case speaker.isPronoun() && speaker.name == last.name:
		return c.silence > 0 || c.liveliness <= 0
	}
	return speaker.same(last)
}

// reply completes a turn of a conversation from the two before it.
func (c *conversation) reply(t *turn) {
	called, earlier := c.last.addressee, c.beforeLast
	if called.cue != Vocative && called.cue != SpeechVerb {
		called = party{}
	}
	switch {
	case earlier.voice == 0 || t.speaker.differs(earlier.speaker) || t.addressee.same(earlier.speaker):
	case t.speaker.known():
		if t.speaker.same(earlier.speaker) || !earlier.speaker.known() && c.silence == 0 {
			t.voice = earlier.voice
		}
	case !called.named || !called.differs(earlier.speaker):
		t.voice, t.speaker = earlier.voice, earlier.speaker.via(Alternation)
	}
	if t.voice == 0 {
		t.voice = c.newVoice()
	}
	if called.cue == SpeechVerb {
		called.cue = Alternation
	}
	t.speaker = t.speaker.or(called)

	// After narration, or with the same pronoun twice, the last speaker may be going on.
	certain := t.speaker.differs(c.last.speaker) || c.silence == 0 && (t.speaker.cue != NearbySubject || t.speaker.name != c.last.speaker.name)
	turnsAway := t.addressee.named && t.addressee.differs(c.last.speaker)
	if (certain || t.speaker.cue == Alternation) && !turnsAway {
		t.answers = c.last.voice
		t.addressee = t.addressee.or(c.last.speaker.via(Alternation))
	}
}

// announcement returns the turn that a passage leads up to by ending "she said:".
func (p *passage) announcement() turn {
	if !p.at(len(p.words) - 1).isPause() {
		return turn{}
	}
	tag := p.tagBefore(len(p.words), 0)
	return turn{speaker: p.party(tag.speaker, tag.cue), addressee: p.party(p.addresseeOf(tag), SpeechVerb)}
}
