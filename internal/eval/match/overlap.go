package match

import (
	"slices"
	"sort"

	"limeric/internal/eval/assignment"
	"limeric/internal/eval/metric"
)

// overlapping finds the mentions of a sorted side that share a word or an empty node with another's.
func overlapping(s *side) func(*mention) []*mention {
	// reach[i] is how many words the mentions up to i reach over, so that a search back knows where to stop.
	var worded []*mention
	var reach []int
	byNode, furthest := map[node][]*mention{}, 0
	for _, m := range s.mentions {
		for _, n := range m.empty {
			byNode[n] = append(byNode[n], m)
		}
		if len(m.words) > 0 {
			furthest = max(furthest, m.words[len(m.words)-1].End)
			worded, reach = append(worded, m), append(reach, furthest)
		}
	}
	return func(other *mention) (found []*mention) {
		if n := len(other.words); n > 0 {
			first := sort.SearchInts(reach, other.words[0].First+1)
			for i := first; i < len(worded) && worded[i].words[0].First < other.words[n-1].End; i++ {
				if worded[i].common(other) > 0 {
					found = append(found, worded[i])
				}
			}
		}
		for _, n := range other.empty {
			for _, m := range byNode[n] {
				if !slices.Contains(found, m) {
					found = append(found, m)
				}
			}
		}
		return found
	}
}

// mentionOverlap counts words for the mention overlap ratio (Žabokrtský et al. 2022). It pairs the mentions anew,
// so that they share the most words, and so does not depend on the method.
func mentionOverlap(key, response *side) (c metric.Counts) {
	// No pairing does better than one that keeps equal mentions together.
	rest := new(side)
	for _, r := range response.mentions {
		if c.Response += r.size(); key.byExtent[r.extent] == nil {
			rest.mentions = append(rest.mentions, r)
		}
	}
	candidates, rows := overlapping(rest), make([][]assignment.Edge, len(key.mentions))
	for i, k := range key.mentions {
		c.Key += k.size()
		if r := response.byExtent[k.extent]; r != nil {
			c.Correct += k.common(r)
			continue
		}
		for _, r := range candidates(k) {
			rows[i] = append(rows[i], assignment.Edge{Column: r.index, Weight: float64(k.common(r))})
		}
	}
	for i, j := range assignment.Maximize(rows, len(response.mentions)) {
		if j != assignment.Unmatched {
			c.Correct += key.mentions[i].common(response.mentions[j])
		}
	}
	return c
}
