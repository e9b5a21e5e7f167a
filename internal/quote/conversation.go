package quote

import (
	"strings"

	"limeric/internal/doc"
)

// A party is a mention of a speaker or an addressee. The zero value is nobody.
type party struct {
	position Position
	cue      Cue
	// name is the mention in lower case, and named tells that it is a proper name.
	name  string
	named bool
}

func (a party) known() bool { return a.cue != NoCue }

// via returns the same party, found by another cue.
func (a party) via(cue Cue) party {
	if a.known() {
		a.cue = cue
	}
	return a
}

// or returns a if it is known, and otherwise b.
func (a party) or(b party) party {
	if a.known() {
		return a
	}
	return b
}

// same reports whether two mentions are surely one person. Two of "she" are not.
func (a party) same(b party) bool {
	return a.known() && a.name == b.name && (a.named || a.name == "i")
}

// differs reports whether two mentions are surely two people.
func (a party) differs(b party) bool {
	switch {
	case !a.known() || !b.known() || a.name == b.name:
		return false
	case a.named && b.named:
		return !strings.Contains(a.name, b.name) && !strings.Contains(b.name, a.name)
	}
	return a.name == "i" || b.name == "i" || a.name == "he" && b.name == "she" || a.name == "she" && b.name == "he"
}

// A turn is what one speaker says before another speaks. The zero value is none.
type turn struct {
	speaker, addressee party
	voice, answers     int
	// lively tells that it reads as talk, and not as a statement to the press.
	lively bool
}

// maxSilence is how many sentences of narration a conversation outlasts.
const maxSilence = 6

// conversation remembers the last two turns.
type conversation struct {
	last, beforeLast turn
	// silence counts the sentences of narration since the last turn's paragraph.
	silence int
	// interrupted tells that the last turn is in an earlier part of this paragraph.
	interrupted bool
	// announced is the turn that the last paragraph led up to: "She said:".
	announced turn
	// liveliness rises with each lively turn and falls with each other one. Where
	// it is low, the text is taken for a report, whose speakers do not alternate.
	liveliness int
	voices     int
}

func (c *conversation) end() {
	c.last, c.beforeLast, c.announced, c.interrupted = turn{}, turn{}, turn{}, false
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
	if !spoke && len(p.words) > 0 {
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
	pronoun := s.speaker.name == "he" || s.speaker.name == "she" || s.speaker.name == "they"
	return speaker.differs(s.speaker) || !pronoun && s.speaker.name != speaker.name && !(s.speaker.named && speaker.named)
}

// merge pools what the quotations of one turn say of it.
func merge(group []*span) turn {
	t := group[0].turn
	for _, s := range group[1:] {
		if !t.speaker.known() || s.speaker.cue == SpeechVerb && t.speaker.cue != SpeechVerb {
			t.speaker = s.speaker
		}
		if !t.addressee.known() || s.addressee.named && !t.addressee.named {
			t.addressee = s.addressee
		}
		t.lively = t.lively || s.lively
	}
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
		t.speaker = p.party(p.actorNear(group), NearbySubject)
	}

	switch {
	case t.voice != 0: // it was left open
	case c.last.voice != 0 && (goesOn || t.speaker.same(c.last.speaker) || !t.speaker.known() && c.liveliness <= 0):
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
	if (certain || t.speaker.cue == Alternation) && !(t.addressee.named && t.addressee.differs(c.last.speaker)) {
		t.answers = c.last.voice
		t.addressee = t.addressee.or(c.last.speaker.via(Alternation))
	}
}

// actorNear returns the person whose action stands beside an untagged turn:
// `Tom frowned. "No."` It may be none.
func (p *passage) actorNear(group []*span) int {
	const reach = 3 // sentences
	for i, n := group[0].first-1, 0; p.at(i).depth == 0 && n < reach; i, n = p.words[i].sentence.First-1, n+1 {
		sentence := doc.Range{First: p.words[i].sentence.First, End: i + 1}
		if actor := p.actor(sentence, 0); actor != none {
			return actor
		}
	}
	if next := p.at(group[0].last + 1); next.depth == 0 {
		return p.actor(doc.Range{First: group[0].last + 1, End: next.sentence.End}, 0)
	}
	return none
}

// announcement returns the turn that a passage leads up to by ending "she said:".
func (p *passage) announcement() turn {
	if !p.at(len(p.words) - 1).isPause() {
		return turn{}
	}
	tag := p.tagBefore(len(p.words), 0)
	return turn{speaker: p.party(tag.speaker, tag.cue), addressee: p.party(p.addresseeOf(tag), SpeechVerb)}
}
