package match

import (
	"slices"
	"strings"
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
