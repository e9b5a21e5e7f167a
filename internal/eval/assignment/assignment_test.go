package assignment

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGreedyChoiceIsUndone(t *testing.T) {
	rows := [][]Edge{{{0, 3}, {1, 2}}, {{0, 2}}, {}}
	if got, want := Maximize(rows, 2), []int{1, 0, Unmatched}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFewerMatchesCanWeighMore(t *testing.T) {
	rows := [][]Edge{{{0, 1}}, {{0, 5}, {1, 1}}}
	if got, want := Maximize(rows, 2), []int{Unmatched, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		columns := 1 + random.IntN(6)
		rows := make([][]Edge, random.IntN(7))
		for i := range rows {
			for _, j := range random.Perm(columns)[:random.IntN(columns+1)] {
				rows[i] = append(rows[i], Edge{j, float64(1+random.IntN(4)) / float64(1+random.IntN(3))})
			}
		}
		got, taken := 0.0, map[int]bool{}
		for i, j := range Maximize(rows, columns) {
			if j == Unmatched {
				continue
			}
			k := slices.IndexFunc(rows[i], func(e Edge) bool { return e.Column == j })
			if k < 0 || taken[j] {
				t.Fatalf("%v: row %d cannot have column %d", rows, i, j)
			}
			taken[j] = true
			got += rows[i][k].Weight
		}
		if want := exhaustive(rows, 0); math.Abs(got-want) > 1e-9 {
			t.Fatalf("%v: weight %v, want %v", rows, got, want)
		}
	}
}

func exhaustive(rows [][]Edge, taken uint) float64 {
	if len(rows) == 0 {
		return 0
	}
	best := exhaustive(rows[1:], taken)
	for _, e := range rows[0] {
		if taken&(1<<e.Column) == 0 {
			best = max(best, e.Weight+exhaustive(rows[1:], taken|1<<e.Column))
		}
	}
	return best
}
