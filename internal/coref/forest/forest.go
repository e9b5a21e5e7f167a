// Package forest is the self-ordering list of entities of Webster (2016): the
// entity that was mentioned last is at the top, and the others sink.
//
// It knows nothing of features or scores. A Forest serves one document and one
// goroutine.
package forest

import (
	"errors"

	"limeric/internal/base/arena"
	"limeric/internal/coref/mention"
)

// Limits bounds the work for a mention. The zero value has no bounds, as in the
// thesis: every entity is a candidate, and keeps every mention.
type Limits struct {
	// The candidates are the top Window entities; the top Recurring among those
	// with several mentions, down to a depth of MaxDepth; and the last PerKey
	// entities to have used each of the mention's keys.
	Window    int `json:"window,omitempty"`
	Recurring int `json:"recurring,omitempty"`
	MaxDepth  int `json:"reach,omitempty"`
	PerKey    int `json:"per_key,omitempty"`
	// Prune leaves out those of the first two kinds that are plainly unlike the mention, and lets the scorer
	// leave out more.
	Prune bool `json:"sift,omitempty"`
	// Mentions is how many of its mentions an entity keeps.
	Mentions int `json:"mentions,omitempty"`
	// Entities is how many entities the forest keeps. It then forgets the least important.
	Entities int `json:"entities,omitempty"`
}

// Validate reports limits that a forest cannot work within.
func (l Limits) Validate() error {
	if min(l.Window, l.Recurring, l.MaxDepth, l.PerKey, l.Mentions, l.Entities) < 0 || l.Mentions == 1 ||
		l.Entities > 0 && l.Entities < leastEntities || l.MaxDepth < l.Window {
		return errors.New("impossible limits on the forest")
	}
	return nil
}

// Forest is the entities of a document so far.
type Forest struct {
	limits Limits
	top    *Entity
	// entities counts all that were ever shifted, and size those that are there.
	entities, size int
	narrator       *Entity
	// quoted counts the mentions in quotations.
	quoted   int
	hinted   map[*mention.Hint]*Entity
	index    map[uint64][]*Entity
	searches int
	keys     []uint64
	// own are the keys of the mention keyed.
	keyed *mention.Mention
	own   []uint64

	// These make entities, and the first memory of their lists and of the index's.
	made     arena.Arena[Entity]
	mentions arena.Arena[*mention.Mention]
	words    arena.Arena[uint64]
	filed    arena.Arena[*Entity]
}

// A text of a few pages has about so many.
var (
	entities     = arena.Pool[Entity]{Size: 384}
	mentionLists = arena.Pool[*mention.Mention]{Size: 1024}
	wordLists    = arena.Pool[uint64]{Size: 4096}
	entityLists  = arena.Pool[*Entity]{Size: 2048}
)

// Borrow makes the first entities last only until the lease ends.
func (f *Forest) Borrow(l *arena.Lease) {
	f.made, f.mentions, f.words, f.filed = entities.Lend(l), mentionLists.Lend(l), wordLists.Lend(l), entityLists.Lend(l)
}

// usualKeys is about as many as a page of text has.
const usualKeys = 400

// New returns an empty forest.
func New(limits Limits) *Forest {
	return &Forest{limits: limits, index: make(map[uint64][]*Entity, usualKeys), hinted: map[*mention.Hint]*Entity{}}
}

// Shift makes m the first mention of a new entity, at the top.
func (f *Forest) Shift(m *mention.Mention) *Entity {
	e := f.made.New()
	e.ID, e.Mentions, e.Words = f.entities, f.mentions.Room(2), f.words.Room(len(m.All)+2)
	f.entities++
	f.size++
	f.Reduce(m, e)
	return e
}

// Reduce adds m to e, and promotes e to the top.
func (f *Forest) Reduce(m *mention.Mention, e *Entity) {
	e.add(m, f.limits.Mentions)
	f.promote(e)
	f.cast(m, e)
	if m.Hint.Identified() {
		f.hinted[m.Hint] = e
	}
	f.file(e, f.keysOf(m))
	f.bound()
}

// file lets the keys find e.
func (f *Forest) file(e *Entity, keys []uint64) {
	if f.limits.PerKey > 0 {
		for _, key := range keys {
			if filed := f.index[key]; len(filed) == 0 {
				f.index[key] = append(f.filed.Room(f.limits.PerKey), e)
			} else if filed[len(filed)-1] != e {
				f.index[key] = remember(filed, f.limits.PerKey, e)
			}
		}
	}
}

// Hinted returns the entity that a hint stands for, or nil before its first mention.
func (f *Forest) Hinted(h *mention.Hint) *Entity { return f.hinted[h] }

// HasHints reports whether any entity may have a hint.
func (f *Forest) HasHints() bool { return len(f.hinted) > 0 }

// promote takes constant time.
func (f *Forest) promote(e *Entity) {
	f.unlink(e)
	if f.top != nil {
		f.top.shallower = e
	}
	e.deeper, f.top = f.top, e
}

func (f *Forest) unlink(e *Entity) {
	if e == f.top {
		f.top = e.deeper
	}
	if e.shallower != nil {
		e.shallower.deeper = e.deeper
	}
	if e.deeper != nil {
		e.deeper.shallower = e.shallower
	}
	e.deeper, e.shallower = nil, nil
}
