package match

import (
	"slices"
	"strings"

	"limeric/internal/eval/metric"
)

// zeroCandidates finds the zeros in the sentence of a key's zero. A system may
// put an empty node anywhere there, so its place says little.
func zeroCandidates(response *side) func(*mention) []*mention {
	bySentence := map[int][]*mention{}
	for _, r := range response.mentions {
		if r.Zero != nil {
			bySentence[r.Zero.Sentence] = append(bySentence[r.Zero.Sentence], r)
		}
	}
	return func(k *mention) []*mention {
		if k.Zero == nil {
			return nil
		}
		return bySentence[k.Zero.Sentence]
	}
}

// zeroSimilarity weighs agreement on parent and relation ten times as much as
// agreement on the parent alone, as CorefUD does. The product is rounded, so that
// arm64 breaks ties as amd64 does.
func zeroSimilarity(k, r *mention) float64 {
	return float64(10*dice(k.Zero.Deps, r.Zero.Deps)) + dice(parents(k.Zero.Deps), parents(r.Zero.Deps))
}

func parents(deps []string) (ids []string) {
	for _, dep := range deps {
		if id, _, _ := strings.Cut(dep, ":"); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// dice is the F1 of one set against another.
func dice(a, b []string) float64 {
	common := 0
	for _, x := range a {
		if slices.Contains(b, x) {
			common++
		}
	}
	if common == 0 {
		return 0
	}
	return 2 * float64(common) / float64(len(a)+len(b))
}

// zeroAnaphors counts for the anaphor-decomposable score of zeros (Žabokrtský et al. 2022). An anaphor is any
// mention but the first of its entity. One is right where its twin is an anaphor too, in an entity that has the
// twin of an earlier mention.
func zeroAnaphors(key, response *side) (c metric.Counts) {
	keyFirst, responseFirst := key.firstMentions(), response.firstMentions()
	// The pairs of a key's entity and a response's that have shared a mention so far.
	shared := map[[2]int]bool{}
	for _, k := range key.mentions {
		anaphor, r := k.Zero != nil && keyFirst[k.entity] != k, k.twin
		if anaphor {
			c.Key++
		}
		if r == nil {
			continue
		}
		entities := [2]int{k.entity, r.entity}
		if anaphor && responseFirst[r.entity] != r {
			if c.Response++; shared[entities] {
				c.Correct++
			}
		}
		shared[entities] = true
	}
	for _, r := range response.mentions {
		counted := r.twin != nil && r.twin.Zero != nil && keyFirst[r.twin.entity] != r.twin
		if r.Zero != nil && responseFirst[r.entity] != r && !counted {
			c.Response++
		}
	}
	return c
}

// firstMentions returns that of each entity of a sorted side.
func (s *side) firstMentions() []*mention {
	first := make([]*mention, len(s.entities))
	for _, m := range slices.Backward(s.mentions) {
		first[m.entity] = m
	}
	return first
}

func (s *side) hasZeros() bool {
	return slices.ContainsFunc(s.mentions, func(m *mention) bool { return m.Zero != nil })
}
