package feature

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/text/quote"
)

// among tells which of the anaphor's voices a set holds: none as the set is
// empty, none of them, the listener, the speaker, or the voice that the anaphor
// names as its own.
func among(voices []mention.VoiceID, m *mention.Mention, named mention.VoiceID) int {
	switch {
	case len(voices) == 0:
		return 0
	case named != m.Speaker && slices.Contains(voices, named):
		return 4
	case slices.Contains(voices, m.Speaker):
		return 3
	case slices.Contains(voices, m.Listener):
		return 2
	}
	return 1
}

// setting is narration, a named speaker's turn, a quotation, or one whose speaker is unknown.
func setting(m *mention.Mention) int {
	if m.Quoted {
		return 2 + is(m.Cue == quote.NoCue)
	}
	return is(m.Speaker != mention.Narrator)
}

func voices(p *Pair) int {
	return 5*among(p.Speaks, p.Anaphor, p.Anaphor.Speaks) + among(p.Hears, p.Anaphor, p.Anaphor.Hears)
}

// ownLastMention is where the anaphor's own speaker last mentioned the entity: not lately, or 0
// to 3 sentences back, and whether as a subject. Narration looks past quotations.
func ownLastMention(p *Pair) int {
	for i := len(p.Mentions) - 1; i >= 0 && p.Anaphor.Sentence-p.Mentions[i].Sentence <= 3; i-- {
		if m := p.Mentions[i]; m.Speaker == p.Anaphor.Speaker {
			return 1 + 2*max(p.Anaphor.Sentence-m.Sentence, 0) + is(m.IsSubject())
		}
	}
	return 0
}

// closestSpeaker is who uttered the closest mention: the same speaker, the listener, or someone else.
func closestSpeaker(p *Pair) int {
	return is(p.Closest.Speaker != p.Anaphor.Speaker) * (1 + is(p.Closest.Speaker != p.Anaphor.Listener))
}

// conversation is who speaks, and to whom.
func conversation() []*Feature {
	return append(WithClosest(
		OfAnaphor("setting", Conversation, 4, setting),
		OfAnaphor("party", Conversation, 8, func(m *mention.Mention) int {
			return is(m.Speaks != 0) + 2*is(m.Hears != 0) + 4*is(m.Label)
		}),
	),
		OfAnaphor("listener-known", Conversation, 2, func(m *mention.Mention) int { return is(m.Listener != 0) }),
		OfEntity("party", Conversation, 4, func(e *forest.Entity) int {
			return is(len(e.Speaks) > 0) + 2*is(len(e.Hears) > 0)
		}),
		OfPair("voices", Conversation, 5*5, voices),
		OfPair("own-last-mention", Conversation, 9, ownLastMention),
		OfPair("closest-speaker", Conversation, 3, closestSpeaker),
	)
}
