package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/quote"
)

// speaker returns the candidate that an "I" or a turn's label must be, or -1: the
// one who has spoken in that voice, or else the one who has the speaker's name.
func speaker(m *mention.Mention, candidates []forest.Candidate) int {
	stated := m.Speaker != mention.Narrator && (!m.Quoted || m.Cue == quote.SpeechVerb || m.Cue == quote.Continuation)
	if m.Speaks != m.Speaker || !stated {
		return -1
	}
	i := slices.IndexFunc(candidates, func(c forest.Candidate) bool { return slices.Contains(c.Speaks, m.Speaker) })
	if i >= 0 {
		return i
	}
	return slices.IndexFunc(candidates, func(c forest.Candidate) bool {
		return c.Type() == mention.TypePerson && slices.Contains(c.NameWords, uint64(m.Speaker))
	})
}

// inTurn returns the candidate that a quoted "I", "you" or "sir" is by the order of
// turns, or -1. Turns are less sure than a tag, so every other rule comes first.
func inTurn(m *mention.Mention, candidates []forest.Candidate) int {
	voice := m.Speaks
	if m.Hears == m.Speaker && m.Kind != mention.Name {
		voice = m.Listener
	} else if m.Pronoun != grammar.I {
		return -1
	}
	if !m.Quoted || voice == 0 {
		return -1
	}
	i := slices.IndexFunc(candidates, func(c forest.Candidate) bool { return slices.Contains(c.Speaks, voice) })
	if i >= 0 || voice != m.Speaker {
		return i
	}
	// A speaker in an earlier paragraph was resolved before the voice was known.
	return slices.IndexFunc(candidates, func(c forest.Candidate) bool {
		return slices.ContainsFunc(c.Mentions, func(earlier *mention.Mention) bool { return earlier.Position() == m.NamedAt })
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

// Narrates is the rule for the "I" of a story's narration.
const Narrates Rule = "it is the narrator"

// narratorClash keeps the narration's "I" from those whom it tells of. "I am Ana" tells
// of nobody else.
func narratorClash(m *mention.Mention, e *forest.Entity) bool {
	if m.Narrates() {
		return !e.Narrates && (e.Told() || e.HasPronoun(grammar.He) || e.HasPronoun(grammar.She))
	}
	told := m.Pronoun == grammar.He || m.Pronoun == grammar.She ||
		m.Kind != mention.Pronoun && m.Role != mention.Predicate && m.Role != mention.Appositive
	return e.Narrates && told && m.Speaker == mention.Narrator
}
