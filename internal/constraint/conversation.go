package constraint

import (
	"slices"

	"limeric/internal/forest"
	"limeric/internal/mention"
	"limeric/internal/quote"
)

// speaker returns the candidate that an "I" or a turn's label must be, or -1: the
// one who has spoken in that voice, or else the one who has the speaker's name.
func speaker(m *mention.Mention, candidates []forest.Candidate) int {
	stated := m.Speaker != mention.Narrator && (!m.Quoted || m.Cue == quote.SpeechVerb || m.Cue == quote.Continuation)
	if m.Speaks != m.Speaker || !stated {
		return -1
	}
	if i := slices.IndexFunc(candidates, func(c forest.Candidate) bool { return slices.Contains(c.Speaks, m.Speaker) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(candidates, func(c forest.Candidate) bool {
		return c.Type() == mention.TypePerson && slices.Contains(c.NameWords, uint64(m.Speaker))
	})
}

// partyClash keeps a speaker apart from whoever they address, and from the
// speaker whom they answer. A narrator may be several people, as in a transcript
// with no names.
func partyClash(m *mention.Mention, e *forest.Entity) bool {
	if m.Hears > mention.Narrator {
		return slices.Contains(e.Speaks, m.Hears)
	}
	return m.Speaks > mention.Narrator &&
		(slices.Contains(e.Hears, m.Speaks) || m.Speaks == m.Speaker && !m.Quoted && slices.Contains(e.Speaks, m.Listener))
}
