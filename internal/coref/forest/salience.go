package forest

import "limeric/internal/coref/mention"

// Salience is the weight of the entity's mentions as of a sentence. As in Lappin and
// Leass (1994), a mention weighs more the higher its role, and half as much with each
// sentence.
func (e *Entity) Salience(sentence int) int {
	return e.salience >> min(max(sentence-e.salientAt, 0), 31)
}

func (e *Entity) attend(sentence, weight int) {
	e.salience, e.salientAt = e.Salience(sentence)+weight, max(e.salientAt, sentence)
}

func weight(m *mention.Mention) int {
	w := 64
	switch {
	case m.Parenthetical || m.Role == mention.Compound:
		w = 16
	case m.IsSubject():
		w = 256
	case m.Role == mention.Possessor && m.Host <= mention.PassiveSubject:
		w = 160
	case m.Role <= mention.IndirectObject || m.Role == mention.Possessor:
		w = 128
	}
	if m.Embedding > 0 {
		w = w * 2 / 3
	}
	return w
}
