package forest

import (
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// weighGender keeps one wrong "he" from deciding a gender for the rest of a book.
func (e *Entity) weighGender(m *mention.Mention) {
	const titleWeight = 8
	weight := 1
	if m.Personal.Titled {
		weight = titleWeight
	}
	switch m.ShownGender {
	case grammar.Masculine:
		e.masculine += weight
	case grammar.Feminine:
		e.feminine += weight
	}
	// A name that goes on being used reopens what a stray pronoun has said, and sooner if
	// it suggests the other gender.
	shown, against := e.masculine+e.feminine, e.ShownGender&e.NameGender == 0
	if m.Personal.Key != 0 && shown > 0 &&
		(m.Personal.Common && against && e.NameGender != 0 && e.Uses() > 2*shown+1 || e.Uses() > 8*shown) {
		e.masculine, e.feminine = 0, 0
		e.forget(grammar.He)
		e.forget(grammar.She)
	}
	e.settleGender()
}

// settleGender drops the lesser of two genders.
func (e *Entity) settleGender() {
	switch {
	case e.masculine == 0 || e.feminine == 0:
	case e.masculine > e.feminine:
		e.forget(grammar.She)
	case e.feminine > e.masculine:
		e.forget(grammar.He)
	}
}

func (e *Entity) forget(n grammar.Nominative) {
	if !e.Hint.Takes(n) {
		e.ShownGender, e.Pronouns = e.ShownGender&^n.Gender(), e.Pronouns&^(1<<n)
	}
}
