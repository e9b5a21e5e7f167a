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
	n := &Network{NetworkShape: NetworkShape{Width: kernel.Block}}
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
	if want := []int32{n.Rows.pair[0], -1, n.Rows.pair[2]}; !slices.Equal(table.zeros, want) {
		t.Errorf("the rows for 0 are %v, want %v", table.zeros, want)
	}
	zero := make([]int16, n.Width)
	for range 100 {
		rows, got, want := slices.Clone(n.Rows.pair), make([]int16, n.Width), make([]int16, n.Width)
		for i := range rows {
			rows[i] += r.Int32N(3)
		}
		table.sum(got, table.common, rows, make([]int32, len(rows)))
		if kernel.SumRows(want, zero, n.Reduce, rows); !slices.Equal(got, want) {
			t.Fatalf("the sum of rows %v differs", rows)
		}
	}
}
