package mention

import (
	"sync"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
)

var speechVerbs = sync.OnceValue(func() map[uint64]bool {
	keys := map[uint64]bool{}
	for _, lemma := range english.SpeechVerbs() {
		keys[hash.String(lemma)] = true
	}
	return keys
})

// Says reports whether m is the subject of a verb of speech or thought.
func (m *Mention) Says() bool { return m.Role == Subject && speechVerbs()[m.GovernorLemma] }

// Epithet reports whether m is a description by which a story often varies a name: "the young man", "her mother",
// "the other".
func (m *Mention) Epithet() bool {
	definite := m.Determiner == grammar.Definite || m.Determiner == grammar.Possessed
	return m.Kind == Nominal && definite && m.Number != grammar.Plural &&
		(m.ShownGender&(grammar.Masculine|grammar.Feminine) != 0 || english.StandsForName(m.HeadText))
}
