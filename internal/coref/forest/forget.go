package forest

import (
	"slices"

	"limeric/internal/coref/mention"
)

const (
	leastEntities = 16
	// keysPerEntity bounds the index, which one entity could otherwise fill with
	// ever new words.
	keysPerEntity = 16
	// prominent is the size from which an entity counts as one of a text's main ones.
	prominent = 16
)

// importance orders the entities for forgetting. The narrator and those of a caller's
// hints never are.
func (e *Entity) importance() int {
	importance := 0
	if e.Term != 0 { // A definition holds for the whole text.
		importance = 4
	}
	for _, holds := range [...]bool{e.Size > 1, e.HasKind(mention.Name), e.Size >= prominent} {
		if holds {
			importance++
		}
	}
	return importance
}

// bound keeps the forest within Limits.Entities. Once that is passed, it forgets a
// quarter: the least important, and of equals the deepest. The top quarter always
// stays, so that old characters leave room for the new.
func (f *Forest) bound() {
	limit := f.limits.Entities
	if limit == 0 || f.size <= limit+len(f.hinted) && len(f.index) <= keysPerEntity*(limit+len(f.hinted)) {
		return
	}
	all := make([]*Entity, 0, f.size)
	for e := f.top; e != nil; e = e.deeper {
		all = append(all, e)
	}
	slices.Reverse(all)
	deep := slices.DeleteFunc(slices.Clone(all[:max(0, len(all)-limit/4)]), func(e *Entity) bool {
		return e.Hint != nil || e == f.narrator
	})
	slices.SortStableFunc(deep, func(a, b *Entity) int { return a.importance() - b.importance() })
	for _, e := range deep[:max(0, f.size-len(f.hinted)-limit*3/4)] {
		f.remove(e)
	}
	clear(f.index)
	for _, e := range all {
		if !e.removed {
			f.keys = e.firstKeys(f.keys, keysPerEntity*3/4)
			f.file(e, f.keys)
		}
	}
}

func (f *Forest) remove(e *Entity) {
	f.unlink(e)
	f.size--
	e.removed = true
}

// firstKeys returns, in place of keys, up to n of what e still knows, those of its names first.
func (e *Entity) firstKeys(keys []uint64, n int) []uint64 {
	keys = keys[:0]
	if e.Term != 0 {
		keys = append(keys, termKey(e.Term))
	}
	for _, a := range e.Aliases {
		keys = append(keys, a.Key)
	}
	for i := len(e.Mentions) - 1; i >= 0 && len(keys) < n; i-- {
		var own [16]uint64
		for _, key := range appendKeys(own[:0], e.Mentions[i]) {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys[:min(len(keys), n)]
}
