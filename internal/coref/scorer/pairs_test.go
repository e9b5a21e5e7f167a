package scorer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
)

func TestPairTableGivesTheSumOfTheRows(t *testing.T) {
	features, err := feature.Select([]string{"anaphor.role", "pair.path", "pair.voices", "pair.relation"})
	if err != nil {
		t.Fatal(err)
	}
	n := &Network{NetworkShape: NetworkShape{Width: 2 * kernel.Block}}
	if n.Rows, err = NewRows(features, hash.BuildIndex(nil)); err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range n.Rows.Len() * n.Width {
		n.Reduce = append(n.Reduce, int8(r.IntN(127)-63))
	}
	// The second feature's rows are too far apart to be subtracted.
	voices := int(n.Rows.pair[1]) * n.Width
	n.Reduce[voices+5], n.Reduce[voices+2*n.Width+5] = -100, 100
	table := n.newPairTable()
	if want := []uint64{0b010}; !slices.Equal(table.whole, want) {
		t.Errorf("the features that are kept whole are %b, want %b", table.whole, want)
	}
	zero := make([]int16, n.Width)
	for range 100 {
		values, got, want := []int{r.IntN(3), r.IntN(3), r.IntN(3)}, make([]int16, n.Width), make([]int16, n.Width)
		rows := n.Rows.ofPairs(nil, values)
		table.sum(got, table.common, values)
		if kernel.SumRows(want, zero, n.Reduce, rows); !slices.Equal(got, want) {
			t.Fatalf("the sum of rows %v differs", rows)
		}
	}
}
