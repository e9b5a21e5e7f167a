package batch

import (
	"context"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

type chore struct {
	number, size int
	do           func(number int)
}

func (c chore) Size() int          { return c.size }
func (c chore) Do(context.Context) { c.do(c.number) }

// numbered yields n tasks, and counts them in read.
func numbered(n, size int, do func(int), read *int) iter.Seq[chore] {
	return func(yield func(chore) bool) {
		for i := range n {
			*read++
			if !yield(chore{i, size, do}) {
				return
			}
		}
	}
}

func TestOrderHoldsWhenWorkEndsInReverse(t *testing.T) {
	const n = 4
	var turn [n + 1]chan struct{}
	for i := range turn {
		turn[i] = make(chan struct{})
	}
	close(turn[n])
	var got []int
	for c := range Run(t.Context(), numbered(n, bytesPerJob, func(i int) {
		<-turn[i+1]
		close(turn[i])
	}, new(int)), n) {
		got = append(got, c.number)
	}
	if want := []int{0, 1, 2, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The bubble also fails the test if a goroutine outlives the loop.
func TestReadingAheadIsBounded(t *testing.T) {
	for size, most := range map[int]int{1: tasksPerJob + 2, bytesPerJob / 4: 5, 2 * bytesPerJob: 2} {
		synctest.Test(t, func(t *testing.T) {
			read := 0
			for range Run(t.Context(), numbered(1000, size, func(int) {}, &read), 1) {
				if synctest.Wait(); read < 2 || read > most {
					t.Errorf("read %d tasks of %d bytes, want 2 to %d", read, size, most)
				}
				break
			}
		})
	}
}

func TestBigTasksRunAlone(t *testing.T) {
	const jobs = 4
	for size, want := range map[int]int32{bytesPerJob: jobs, 2 * bytesPerJob: jobs / 2, 20 * bytesPerJob: 1} {
		synctest.Test(t, func(t *testing.T) {
			var started atomic.Int32
			for range Run(t.Context(), numbered(10, size, func(int) { started.Add(1) }, new(0)), jobs) {
				if synctest.Wait(); started.Load() != want {
					t.Errorf("%d tasks of %d bytes are held at once, want %d", started.Load(), size, want)
				}
				break
			}
		})
	}
}

func TestCancellingDoesNotWaitForTheInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	blocked := func(func(chore) bool) {
		cancel()
		<-t.Context().Done()
	}
	for c := range Run(ctx, blocked, 0) {
		t.Errorf("got %v", c)
	}
}

func TestDigestSeesEverything(t *testing.T) {
	type node struct {
		text  string
		raw   []byte
		set   bool
		next  *node
		table map[string]int
		other any
	}
	values := func() []*node {
		loop := &node{}
		loop.next = loop
		return []*node{
			nil, {}, {text: "a"}, {raw: []byte("a")}, {raw: []byte{}}, {set: true}, {next: &node{}},
			{next: &node{text: "a"}}, loop,
			{table: map[string]int{"a": 1, "b": 2, "c": 3}}, {table: map[string]int{"a": 2, "b": 1, "c": 3}}, {other: 1},
			{other: uint(1)}, {other: 1.5},
		}
	}
	seen, again := map[Digest]int{}, values()
	for i, v := range values() {
		digest := DigestOf(v)
		if j, ok := seen[digest]; ok || digest != DigestOf(again[i]) {
			t.Errorf("value %d has the digest of %d (%v), or not that of its copy", i, j, ok)
		}
		seen[digest] = i
	}
	if hidden := (node{other: func() {}}); !unique(hidden) || DigestOf("ab", "c") == DigestOf("a", "bc") {
		t.Error("unlike values have one digest")
	}
}

func unique(v any) bool {
	first := DigestOf(v)
	return DigestOf(v) != first
}
