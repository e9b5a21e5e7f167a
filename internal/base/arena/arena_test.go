package arena

import (
	"slices"
	"testing"
)

func TestValuesAreNewAndApart(t *testing.T) {
	pool := Pool[int]{Size: 8}
	for range 3 { // Later rounds get the memory of earlier ones.
		var lease Lease
		a := pool.Lend(&lease)
		// The last two are beyond the arena.
		lists := [][]int{a.Make(3), a.Room(2), a.Make(3), a.Make(2), a.Room(1)}
		for i, list := range lists {
			if slices.ContainsFunc(list, func(v int) bool { return v != 0 }) {
				t.Fatalf("list %d starts as %v", i, list)
			}
			for j := range list {
				list[j] = i + 1
			}
			lists[i] = append(list, i+1, i+1, i+1)
		}
		for i, length := range []int{6, 3, 6, 5, 3} {
			if want := slices.Repeat([]int{i + 1}, length); !slices.Equal(lists[i], want) {
				t.Errorf("list %d is %v, want %v", i, lists[i], want)
			}
		}
		lease.End()
	}
}

func TestJobsAtOnceShareNothing(t *testing.T) {
	pool := Pool[int]{Size: 1}
	var first, second Lease
	arenas := []Arena[int]{pool.Lend(&first), pool.Lend(&second), pool.Lend(nil)}
	a, b, c := arenas[0].New(), arenas[1].New(), arenas[2].New()
	if a == b || a == c || b == c {
		t.Errorf("got %p, %p and %p", a, b, c)
	}
}
