package verbs

import (
	"maps"
	"slices"
	"strings"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// table maps keys to lists of numbers. A nil table is empty.
type table struct {
	keys  []byte
	index hash.Index
	// The list at position i of the index is items[starts[i]:starts[i+1]].
	starts, items []uint32
}

func newTable(lists map[uint64][]uint32) *table {
	keys := slices.Collect(maps.Keys(lists))
	t := &table{keys: hash.BuildIndex(keys), starts: []uint32{0}}
	t.index, _ = hash.OpenIndex(t.keys) // It has just been built.
	for _, key := range keys {
		t.items = append(t.items, lists[key]...)
		t.starts = append(t.starts, uint32(len(t.items)))
	}
	return t
}

func (t *table) find(key uint64) ([]uint32, bool) {
	if t == nil {
		return nil, false
	}
	i := t.index.Find(key)
	if i < 0 {
		return nil, false
	}
	return t.items[t.starts[i]:t.starts[i+1]], true
}

const (
	prefix            = "verbs/"
	frameNamesSection = prefix + "frame-names"
)

func sectionsOf(r Resource) (index, starts, items string) {
	name := prefix + r.String()
	return name + ".index", name + ".starts", name
}

// Store adds the library to a file's sections.
func (l *Library) Store(s modelfile.Sections) {
	for _, r := range l.Given() {
		t := l.tables[r.Kind][r.Size]
		index, starts, items := sectionsOf(r)
		s[index], s[starts], s[items] = t.keys, modelfile.Bytes(t.starts), modelfile.Bytes(t.items)
	}
	if l.frameNames != nil {
		s[frameNamesSection] = []byte(strings.Join(l.frameNames, "\n"))
	}
}

// Open returns the library in a file's sections, and leaves any error in r.
func Open(r *modelfile.Reader) *Library {
	l := &Library{}
	for kind := range kinds {
		for size := range l.tables[kind] {
			index, starts, items := sectionsOf(Resource{kind, size})
			if r.Sections[index] == nil {
				continue
			}
			t := &table{
				keys: r.Sections[index], index: r.Index(index), items: modelfile.Array[uint32](r, items, modelfile.AnyLength),
			}
			t.starts = modelfile.Array[uint32](r, starts, t.index.Len()+1)
			if r.Err == nil && (!slices.IsSorted(t.starts) || int(t.starts[t.index.Len()]) != len(t.items)) {
				r.Fail(starts, "lists out of bounds")
			}
			l.tables[kind][size] = t
		}
	}
	if names, ok := r.Sections[frameNamesSection]; ok {
		l.frameNames = strings.Split(string(names), "\n")
	}
	return l
}
