package metric

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/testutil/proptest"
)

// partitions draws some of twenty mentions, grouped into up to six entities.
var partitions = rapid.Custom(func(t *rapid.T) Partition {
	p := make(Partition, 6)
	for m, entity := range rapid.SliceOfN(rapid.IntRange(0, len(p)), 20, 20).Draw(t, "entities") {
		if entity < len(p) {
			p[entity] = append(p[entity], m)
		}
	}
	return slices.DeleteFunc(p, func(entity []int) bool { return len(entity) == 0 })
})

// linked has both kinds of pair, without which BLANC follows the key alone.
var linked = partitions.Filter(func(p Partition) bool {
	return len(p) > 1 && slices.ContainsFunc(p, func(entity []int) bool { return len(entity) > 1 })
})

func tallyOf(key, response Partition) *Tally {
	t := new(Tally)
	t.AddPartitions(key, response)
	return t
}

const rounding = 1e-9

func TestAKeyScoresFullMarksAgainstItself(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		key := linked.Draw(t, "key")
		tally := tallyOf(key, key)
		for _, m := range All {
			if got := tally.Score(m); !near(got, Score{100, 100, 100}, rounding) {
				t.Fatalf("%v is %v", m, got)
			}
		}
	})
}

func TestSwappingSidesSwapsRecallAndPrecision(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		a, b := linked.Draw(t, "a"), linked.Draw(t, "b")
		forward, backward := tallyOf(a, b), tallyOf(b, a)
		for _, m := range All {
			s, swapped := forward.Score(m), backward.Score(m)
			if !near(swapped, Score{s.Precision, s.Recall, s.F1}, rounding) {
				t.Fatalf("%v is %v, and %v when swapped", m, s, swapped)
			}
		}
	})
}

func TestOrderDoesNotMatter(t *testing.T) {
	shuffle := func(t *rapid.T, p Partition) Partition {
		shuffled := rapid.Permutation(p).Draw(t, "entities")
		for i, entity := range shuffled {
			shuffled[i] = rapid.Permutation(entity).Draw(t, "mentions")
		}
		return shuffled
	}
	proptest.Check(t, func(t *rapid.T) {
		sides := rapid.SliceOfN(partitions, 4, 4).Draw(t, "sides")
		inOrder := tallyOf(sides[0], sides[1])
		inOrder.AddPartitions(sides[2], sides[3])
		shuffled := tallyOf(shuffle(t, sides[2]), shuffle(t, sides[3]))
		shuffled.Merge(tallyOf(shuffle(t, sides[0]), shuffle(t, sides[1])))
		for _, m := range All {
			if a, b := inOrder.Score(m), shuffled.Score(m); !near(a, b, rounding) {
				t.Fatalf("%v is %v, and %v when shuffled", m, a, b)
			}
		}
	})
}

func TestScoresAreBounded(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		tally := tallyOf(partitions.Draw(t, "key"), partitions.Draw(t, "response"))
		for _, m := range All {
			s := tally.Score(m)
			if !(min(s.Recall, s.Precision, s.F1) >= 0 && max(s.Recall, s.Precision, s.F1) <= 100+rounding) {
				t.Fatalf("%v is %v", m, s)
			}
		}
	})
}

func TestBLANCCountsEveryPair(t *testing.T) {
	// linksOf tells, for each pair of mentions, whether they corefer.
	linksOf := func(p Partition) map[[2]int]bool {
		links := map[[2]int]bool{}
		all := slices.Concat(p...)
		for _, entity := range p {
			for _, m := range entity {
				for _, n := range all {
					if m < n {
						links[[2]int{m, n}] = slices.Contains(entity, n)
					}
				}
			}
		}
		return links
	}
	proptest.Check(t, func(t *rapid.T) {
		key, response := linked.Draw(t, "key"), partitions.Draw(t, "response")
		found, total := map[bool]float64{}, map[bool]float64{}
		inResponse := linksOf(response)
		for pair, corefer := range linksOf(key) {
			total[corefer]++
			if same, ok := inResponse[pair]; ok && same == corefer {
				found[corefer]++
			}
		}
		want := 50 * (found[true]/total[true] + found[false]/total[false])
		if got := tallyOf(key, response).Score(BLANC).Recall; math.Abs(got-want) > rounding {
			t.Fatalf("recall is %v, want %v", got, want)
		}
	})
}
