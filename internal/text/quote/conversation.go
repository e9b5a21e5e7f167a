package quote

import (
	"slices"

	"limeric/internal/doc"
)

// maxSilence is how many sentences of narration a conversation outlasts.
const maxSilence = 6

// conversation remembers the last turn, the other party's, and who is about.
type conversation struct {
	// other is the latest turn by someone who is not the last speaker.
	last, other turn
	// tagged tells that the last turn ended with its tag, and asked that its
	// last words were a question.
	tagged, asked bool
	// silence counts the sentences of narration since the last turn's paragraph.
	silence int
	// interrupted tells that the last turn is in an earlier part of this paragraph.
	interrupted bool
	// announced is the turn that the last paragraph led up to: "She said:".
	announced turn
	// writer is whom the narration since the last turn has said that a letter is from, and read
	// tells that the last paragraph led up to its words.
	writer party
	read   bool
	// awaitsName tells that the last turn's tag named nobody, and that no sentence has followed it.
	// unheralded tells that it was a mere voice's, or opened a scene.
	awaitsName, unheralded bool
	revelations            []Revelation
	// actor is whom the narration since the last turn's paragraph ended with.
	actor party
	cast  cast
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
	c.interrupted = c.interrupted && !p.newParagraph && !p.flat
	told := 0 // the words that are accounted for
	for i := range spans {
		s := &spans[i]
		if !s.speech || s.voice != 0 && !s.continued {
			continue
		}
		group := p.sameTurn(spans[i:])
		if s.depth > 0 {
			t := merge(group)
			if t.voice == 0 {
				t.voice = c.newVoice()
			}
			share(t, group)
			continue
		}
		c.narrate(p, doc.Range{First: told, End: s.first}, p.flat)
		c.take(p, group)
		told = group[len(group)-1].last + 1
	}
	c.narrate(p, doc.Range{First: told, End: len(p.words)}, p.flat || told == 0)
	c.announced, c.read = p.announcement(), c.writer.known() && p.readsOut(len(p.words))
	c.interrupted = c.interrupted || told > 0
}

// narrate follows some words between turns. apart tells that their sentences
// are in no turn's paragraph.
func (c *conversation) narrate(p *passage, words doc.Range, apart bool) {
	c.cast.watch(p, words)
	c.reveal(p, words)
	c.writer = p.party(p.writer(words.First, words.End), Letter).or(c.writer)
	if !apart {
		return
	}
	sentences := 0
	for i := words.First; i < words.End; i = p.words[i].sentence.End {
		if p.startsSentence(i) && p.words[i].sentence.End <= words.End {
			sentences++
		}
	}
	if sentences == 0 {
		return
	}
	actor := p.party(p.actorBefore(words.End), NearbySubject)
	if p.flat && !actor.known() && c.silence < 2 {
		actor = c.actor
	}
	c.actor = actor
	if c.silence += sentences; c.silence > maxSilence {
		c.last, c.other = turn{}, turn{}
	}
	if c.silence-sentences > maxSilence {
		c.writer = p.party(p.writer(words.First, words.End), Letter)
	}
}

// take places an outermost turn in the conversation.
func (c *conversation) take(p *passage, group []*span) {
	t, first, last := merge(group), group[0], group[len(group)-1]
	if t.lively {
		c.liveliness = min(c.liveliness+3, 12)
	} else {
		c.liveliness = max(c.liveliness-1, -3)
	}
	may := func(who party) bool { return who.known() && !who.resembles(t.addressee) && !p.speaksOf(group, who) }
	if read := first.first == 0 && c.read || p.readsOut(first.first); read && c.writer.known() && !first.continued &&
		t.speaker.cue != SpeechVerb && t.speaker.cue != Letter && may(c.writer) {
		t.speaker, first.Tagged = c.writer, true
	}
	if first.first == 0 && !t.speaker.known() {
		t.speaker, t.addressee = c.announced.speaker, c.announced.addressee.or(t.addressee)
		first.Tagged = t.speaker.known()
	}
	goesOn := !t.speaker.known() && (c.interrupted || p.flat && c.followsTag(t, may))
	if !t.speaker.known() && t.voice == 0 && !goesOn {
		t.speaker = c.actorOf(p, first, may)
	}

	changed := true
	switch {
	case t.voice != 0: // it was left open
	case c.last.voice != 0 && (goesOn || c.resumes(t.speaker)):
		t.voice, t.answers = c.last.voice, c.last.answers
		t.speaker = t.speaker.or(c.last.speaker.via(Continuation))
		t.addressee = t.addressee.or(c.last.addressee.via(Continuation))
	case c.liveliness > 0:
		changed = c.reply(&t, may)
	default:
		t.voice = c.newVoice()
	}
	share(t, group)
	first.GoesOn = first.GoesOn || goesOn && c.interrupted
	for _, s := range group {
		s.Reported = c.liveliness <= 0
	}
	c.cast.add(t.speaker.via(NearbySubject))
	if t.voice != c.last.voice && changed {
		c.other = c.last
	}
	c.tagged = last.speaker.cue == SpeechVerb && p.at(last.last+1).depth == 0 && !p.startsSentence(last.last+1)
	c.asked, c.writer = last.Asks, party{}
	faceless := t.speaker.name == "voice" || t.speaker.name == "someone" || t.speaker.name == "somebody"
	c.awaitsName = faceless || !slices.ContainsFunc(group, func(s *span) bool { return s.Tagged })
	c.unheralded = faceless || c.last.voice == 0
	c.last, c.actor, c.silence, c.interrupted = t, party{}, 0, false
}

// followsTag reports whether an untagged speech of a flat text is the rest of the
// last turn. After a tag it mostly is, unless a question waits for its answer.
func (c *conversation) followsTag(t turn, may func(party) bool) bool {
	if !c.tagged || c.silence > 0 || !may(c.last.speaker) {
		return false
	}
	return !c.asked || t.addressee.resembles(c.last.addressee) || c.other.speaker.known() && !may(c.other.speaker)
}

// actorOf returns whom the narration around an untagged turn shows to speak it,
// which may be nobody.
func (c *conversation) actorOf(p *passage, s *span, may func(party) bool) party {
	if !p.flat {
		if before := p.party(p.actorBefore(s.first), NearbySubject); may(before) {
			return before
		}
		if after := p.party(p.actorAfter(s), NearbySubject); may(after) {
			return after
		}
	}
	if may(c.actor) {
		return c.actor
	}
	return party{}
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
	return speaker.same(last) || speaker.isPronoun() && c.actor.same(last) && !speaker.differs(last)
}

// reply completes a turn of a conversation from those before it. It reports
// whether the speaker has surely changed.
func (c *conversation) reply(t *turn, may func(party) bool) bool {
	called, other := c.last.addressee, c.other
	if called.cue == SpeechVerb {
		called.cue = Alternation
	} else if called.cue != Vocative {
		called = party{}
	}
	if !may(called) {
		called = party{}
	}
	switch {
	case other.voice == 0 || t.speaker.differs(other.speaker):
	case t.speaker.known():
		// A bare "he said" in an unbroken exchange brings in nobody new.
		inTurn := !other.speaker.known() || t.speaker.isPronoun() && c.last.answers == other.voice
		if t.speaker.same(other.speaker) || inTurn && c.silence == 0 {
			t.voice = other.voice
		}
	case other.speaker.known() && !may(other.speaker):
	case !called.named || !called.differs(other.speaker):
		t.voice, t.speaker = other.voice, other.speaker.via(Alternation)
	}
	if t.voice == 0 {
		t.voice = c.newVoice()
	}
	// A mere "sir" tells less than the narration does of who is there.
	if !t.speaker.known() && !called.named && c.last.voice != 0 {
		t.speaker = c.cast.besides(c.last.speaker, may).via(Alternation)
	}
	t.speaker = t.speaker.or(called)

	// After narration, or with the same pronoun twice, the last speaker may be going on.
	changed := t.speaker.differs(c.last.speaker) || t.speaker.cue == Alternation || t.speaker.cue == Vocative ||
		c.silence == 0 && (t.speaker.cue != NearbySubject || t.speaker.name != c.last.speaker.name)
	turnsAway := t.addressee.named && t.addressee.differs(c.last.speaker)
	if changed && !turnsAway {
		t.answers = c.last.voice
		t.addressee = t.addressee.or(c.last.speaker.via(Alternation))
	}
	// The narration between two turns of one speaker is often about the listener.
	if !changed && (t.speaker.isPronoun() || c.last.speaker.isPronoun()) {
		if c.actor.differs(t.speaker) {
			c.other = turn{speaker: c.actor, voice: c.newVoice()}
		}
		return !c.other.speaker.differs(t.speaker)
	}
	return true
}
