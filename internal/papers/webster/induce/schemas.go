package induce

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/webster/verbs"
)

const (
	// schemaVerbs is how many of the commonest verbs may be in schemas.
	schemaVerbs = 2000
	// newRole is the affinity below which a slot is given to a new participant.
	newRole     = 1
	mostFillers = 5
)

// affinities has how strongly two slots tend to be filled by one entity. Slot 2v is the
// subject of verb v, and slot 2v+1 its object.
type affinities struct {
	verbs []string
	links [][]link
}

type link struct {
	slot     int
	affinity float64
}

func (a *affinities) slot(i int) verbs.Slot {
	return verbs.Slot{Verb: a.verbs[i/2], Argument: mention.SubjectArgument + mention.Argument(i%2)}
}

// affinities is the pointwise mutual information of the slots of different verbs, where it
// is positive. It is discounted for small counts, as it would otherwise favour them.
func (c *Counts) affinities(least int) *affinities {
	uses := map[string]int{}
	for slots, n := range c.sequels {
		uses[slots[0].Verb] += n
		uses[slots[1].Verb] += n
	}
	a := &affinities{verbs: commonest(uses, schemaVerbs)}
	number := map[verbs.Slot]int{}
	for i := range 2 * len(a.verbs) {
		number[a.slot(i)] = i
	}
	together, totals, total := map[[2]int]int{}, make([]int, len(number)), 0
	for slots, n := range c.sequels {
		i, hasI := number[slots[0]]
		j, hasJ := number[slots[1]]
		if hasI && hasJ && i/2 != j/2 {
			together[[2]int{i, j}] += n
			together[[2]int{j, i}] += n
			totals[i], totals[j], total = totals[i]+n, totals[j]+n, total+2*n
		}
	}
	a.links = make([][]link, len(number))
	for pair, n := range together {
		const discount = 10
		information := math.Log(float64(n) * float64(total) / float64(totals[pair[0]]) / float64(totals[pair[1]]))
		if n >= least && information > 0 {
			a.links[pair[0]] = append(a.links[pair[0]], link{pair[1], information * float64(n) / float64(n+discount)})
		}
	}
	return a
}

// commonest returns at most n keys by falling count, and of equals in alphabetical order.
func commonest[N int | float64](counts map[string]N, n int) []string {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	return keys[:min(n, len(keys))]
}

// Schemas returns the schemas of each size. From the commonest down, each verb that is in
// none yet starts one, which grows by the verb whose slots best fit its participants.
func (c *Counts) Schemas(least int, sizes ...int) map[int][]verbs.Schema {
	a, bySize := c.affinities(least), map[int][]verbs.Schema{}
	for _, size := range sizes {
		used := make([]bool, len(a.verbs))
		for seed := range a.verbs {
			if used[seed] {
				continue
			}
			s := &draft{affinities: a}
			s.add(fit{verb: seed, roles: [2]int{noRole, noRole}})
			if !s.growTo(size) {
				continue
			}
			for _, verb := range s.events {
				used[verb] = true
			}
			bySize[size] = append(bySize[size], c.finish(s))
		}
	}
	return bySize
}

// draft is a schema as it grows.
type draft struct {
	*affinities
	events []int
	roles  []role
}

type role struct {
	slots []int
	// pull is each slot's summed affinity with those of the role.
	pull []float64
}

// fit is a way to add a verb: the roles of its subject and of its object.
type fit struct {
	verb  int
	roles [2]int
	score float64
}

const noRole = -1

func (s *draft) growTo(size int) bool {
	for len(s.events) < size {
		if !s.grow() {
			return false
		}
	}
	return true
}

// grow adds the verb that fits best, unless none fits at all.
func (s *draft) grow() bool {
	best := fit{score: 2 * newRole}
	pull := func(role, slot int) float64 {
		if role == noRole {
			return newRole
		}
		return s.roles[role].pull[slot]
	}
	for verb := range s.verbs {
		for subject := noRole; subject < len(s.roles); subject++ {
			for object := noRole; pull(subject, 2*verb) >= newRole && object < len(s.roles); object++ {
				score := pull(subject, 2*verb) + pull(object, 2*verb+1)
				if score > best.score && subject != object && !slices.Contains(s.events, verb) {
					best = fit{verb, [2]int{subject, object}, score}
				}
			}
		}
	}
	if best.score > 2*newRole {
		s.add(best)
	}
	return best.score > 2*newRole
}

func (s *draft) add(f fit) {
	s.events = append(s.events, f.verb)
	for argument, r := range f.roles {
		if r == noRole {
			r, s.roles = len(s.roles), append(s.roles, role{pull: make([]float64, len(s.links))})
		}
		slot := 2*f.verb + argument
		s.roles[r].slots = append(s.roles[r].slots, slot)
		for _, l := range s.links[slot] {
			s.roles[r].pull[l.slot] += l.affinity
		}
	}
}

// finish leaves out the participants that have only one slot. An event scores its slots'
// affinity with the others of their roles.
func (c *Counts) finish(s *draft) (schema verbs.Schema) {
	scores := map[int]float64{}
	for _, r := range s.roles {
		if len(r.slots) < 2 {
			continue
		}
		var finished verbs.Role
		fillers := map[string]float64{}
		for _, slot := range r.slots {
			scores[slot/2] += r.pull[slot]
			finished.Slots = append(finished.Slots, s.slot(slot))
			for filler, n := range c.fillers[s.slot(slot)] {
				fillers[filler] += math.Log1p(float64(n))
			}
		}
		for _, filler := range commonest(fillers, mostFillers) {
			finished.Fillers = append(finished.Fillers, verbs.Scored{Word: filler, Score: fillers[filler]})
		}
		schema.Roles = append(schema.Roles, finished)
	}
	for _, verb := range s.events {
		schema.Events = append(schema.Events, verbs.Scored{Word: s.verbs[verb], Score: scores[verb]})
		schema.Score += scores[verb]
	}
	return schema
}
