package verbs

import (
	"maps"
	"math"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
)

// Sources is resources as their files hold them. One that is absent is nil.
type Sources struct {
	Clusters []ClusteredWord
	// Frames has the frames of each verb, the commonest first.
	Frames map[string][]string
	// Pairs counts how often the first verb came before the second.
	Pairs map[[2]string]int
	// Schemas is by size.
	Schemas map[int][]Schema
}

// ClusteredWord is a word with its path of zeros and ones in a Brown hierarchy.
type ClusteredWord struct {
	Path, Word string
	Count      int
}

// Schema is events that share their participants (Chambers and Jurafsky 2010).
type Schema struct {
	Score  float64
	Events []Scored
	Roles  []Role
}

// Scored is a word, and how well it fits.
type Scored struct {
	Word  string
	Score float64
}

// Role is one participant: the arguments that it fills, and the nouns that name it.
type Role struct {
	Slots   []Slot
	Fillers []Scored
}

// Slot is a verb's subject or object, which the thesis calls a predicate frame.
type Slot struct {
	Verb     string
	Argument mention.Argument
}

// Compile returns the library of the sources.
func (s *Sources) Compile() *Library {
	l := &Library{}
	if s.Clusters != nil {
		l.tables[Brown][0] = newTable(s.paths())
	}
	if s.Pairs != nil {
		lists := map[uint64][]uint32{}
		for pair, count := range s.Pairs {
			first, second := hash.String(pair[0]), hash.String(pair[1])
			lists[first], lists[second], lists[hash.Join(first, second)] = nil, nil, []uint32{uint32(min(count, math.MaxInt32))}
		}
		l.tables[Pairs][0] = newTable(lists)
	}
	var frames map[uint64][]uint32
	if s.Frames != nil {
		l.frameNames, frames = s.numberFrames()
		l.tables[FrameNet][0] = newTable(frames)
	}
	for size, schemas := range s.Schemas {
		l.tables[Schemas][size] = newTable(rolesBySlot(schemas))
		if frames != nil {
			l.tables[FrameClusters][size] = newTable(clusterFrames(frames, schemas))
		}
	}
	return l
}

// paths keeps the words in lower case, as predicates are looked up in that.
func (s *Sources) paths() map[uint64][]uint32 {
	lists := map[uint64][]uint32{}
	for _, w := range s.Clusters {
		if w.Word != strings.ToLower(w.Word) {
			continue
		}
		var path uint64
		for i, bit := range w.Path[:min(len(w.Path), pathBits)] {
			path |= uint64(bit&1) << (pathBits - 1 - i)
		}
		lists[hash.String(w.Word)] = []uint32{uint32(path >> 32), uint32(path)}
	}
	return lists
}

func (s *Sources) numberFrames() (names []string, frames map[uint64][]uint32) {
	names = slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(s.Frames))...))))
	frames = map[uint64][]uint32{}
	for verb, ofVerb := range s.Frames {
		key := hash.String(verb)
		for _, name := range ofVerb {
			i, _ := slices.BinarySearch(names, name)
			frames[key] = append(frames[key], uint32(i+1))
		}
	}
	return names, frames
}

// rolesBySlot numbers the roles of all the schemas, and lists those of each slot.
func rolesBySlot(schemas []Schema) map[uint64][]uint32 {
	lists, number := map[uint64][]uint32{}, uint32(0)
	for _, schema := range schemas {
		for _, role := range schema.Roles {
			for _, slot := range role.Slots {
				key := slotKey(hash.String(slot.Verb), slot.Argument)
				lists[key] = append(lists[key], number)
			}
			number++
		}
	}
	return lists
}

// clusterFrames lists, for each verb, its frames and those that share a cluster with
// one of them. The clusters of section 7.3.2 are the cliques of related frames, and
// two frames are in one clique just if they are related.
func clusterFrames(frames map[uint64][]uint32, schemas []Schema) map[uint64][]uint32 {
	related := map[uint32][]uint32{}
	for _, schema := range schemas {
		for _, role := range schema.Roles {
			for i, a := range role.Slots {
				for j, b := range role.Slots {
					if i == j {
						continue
					}
					for _, frame := range frames[hash.String(a.Verb)] {
						related[frame] = append(related[frame], frames[hash.String(b.Verb)]...)
					}
				}
			}
		}
	}
	near := map[uint64][]uint32{}
	for verb, ofVerb := range frames {
		all := slices.Clone(ofVerb)
		for _, frame := range ofVerb {
			all = append(all, related[frame]...)
		}
		slices.Sort(all)
		near[verb] = slices.Compact(all)
	}
	return near
}
