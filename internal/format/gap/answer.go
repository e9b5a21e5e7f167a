package gap

import (
	"errors"
	"fmt"
	"slices"

	"limeric/internal/doc"
)

// Answer reports whether the entities put the pronoun with A, and with B.
func (row Row) Answer(entities []doc.Entity) (a, b bool) {
	for _, e := range entities {
		if !slices.ContainsFunc(e.Mentions, func(m doc.Mention) bool { return m.Span == row.Pronoun }) {
			continue
		}
		for _, m := range e.Mentions {
			a = a || names(m, row.A, entities)
			b = b || names(m, row.B, entities)
		}
	}
	return a, b
}

// names reports whether m stands for the name: it lies within the name, or it
// holds the name and no shorter mention does. So "Ana Silva, the mayor" stands
// for "Ana Silva", but "Ana Silva's son" does not once "Ana Silva's" is a mention.
// A known head decides by itself.
func names(m doc.Mention, name doc.Span, entities []doc.Entity) bool {
	switch {
	case m.Span == name:
		return true
	case m.Head.Len() > 0 && name.Contains(m.Head):
		return true
	case !m.Contains(name):
		return m.Head.Len() == 0 && name.Contains(m.Span)
	}
	for _, e := range entities {
		for _, inner := range e.Mentions {
			if inner.Len() < m.Len() && inner.Contains(name) {
				return false
			}
		}
	}
	return true
}

// Encode returns d's line of answers: its id, and TRUE or FALSE for each name.
// They come from d's entities, never from the row's own labels.
func Encode(d *doc.Document) ([]byte, error) {
	row, ok := RowOf(d)
	if !ok || OnlyAnswers(d) {
		return nil, errors.New("only a row of the GAP corpus has answers in GAP's form")
	}
	a, b := row.Answer(d.Entities)
	labels := map[bool]string{true: "TRUE", false: "FALSE"}
	return fmt.Appendf(nil, "%s\t%s\t%s\n", d.ID, labels[a], labels[b]), nil
}
