package chain

import "limeric/internal/doc"

// Links gathers mentions that a file ties together in pairs. The zero value is
// ready to use.
type Links struct {
	index    map[string]int
	mentions []linked
}

type linked struct {
	doc.Mention
	id, entityType string
	// parent leads to the mention that stands for the entity.
	parent int
}

// Add records the mention called id, and reports whether that name was free.
func (l *Links) Add(id, entityType string, m doc.Mention) bool {
	if l.Has(id) {
		return false
	}
	if l.index == nil {
		l.index = map[string]int{}
	}
	l.index[id] = len(l.mentions)
	l.mentions = append(l.mentions, linked{m, id, entityType, len(l.mentions)})
	return true
}

// Has reports whether there is a mention called id.
func (l *Links) Has(id string) bool {
	_, ok := l.index[id]
	return ok
}

// Join puts two mentions, which must have been added, in one entity.
func (l *Links) Join(a, b string) { l.mentions[l.root(l.index[a])].parent = l.root(l.index[b]) }

func (l *Links) root(i int) int {
	for m := l.mentions; m[i].parent != i; i = m[i].parent {
		m[i].parent = m[m[i].parent].parent
	}
	return i
}

// Entities returns the entities, sorted.
func (l *Links) Entities() []doc.Entity {
	var chains Chains
	for i, m := range l.mentions {
		chains.Add(l.mentions[l.root(i)].id, m.entityType, m.Mention)
	}
	return chains.Entities()
}
