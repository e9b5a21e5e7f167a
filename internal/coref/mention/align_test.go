package mention

import (
	"slices"
	"testing"

	"limeric/internal/doc"
)

func at(first, end, head, conjuncts int) *Mention {
	m := &Mention{Span: doc.Span{Start: first, End: end}, Words: doc.Range{First: first, End: end}, Head: head}
	m.Conjuncts = conjuncts
	return m
}

func TestAlign(t *testing.T) {
	gold := []*Mention{at(0, 2, 1, 0), at(3, 6, 3, 2), at(10, 16, 15, 0), at(20, 26, 25, 0), at(30, 32, 31, 0)}
	extracted := []*Mention{
		at(0, 3, 1, 0), at(0, 2, 0, 0), // the same span wins over the same head
		at(3, 4, 3, 0), at(3, 7, 3, 2), // a head aligns only with as many conjuncts
		at(10, 13, 12, 0), at(10, 15, 14, 0), // the greater overlap wins
		at(20, 22, 21, 0), // under half
		at(30, 31, 30, 0), // one word
	}
	const no = Unaligned
	for stages, want := range map[int][]int{
		1: {no, 0, no, no, no, no, no, no},
		2: {no, 0, no, 1, no, no, no, no},
		3: {no, 0, no, 1, no, 2, no, no},
	} {
		if got := Align(extracted, gold, stages); !slices.Equal(got, want) {
			t.Errorf("%d stages: got %v, want %v", stages, got, want)
		}
	}
	entities := []doc.Entity{
		{Mentions: []doc.Mention{{Span: gold[1].Span}}},
		{Mentions: []doc.Mention{{Span: gold[0].Span}, {Span: gold[2].Span}}},
	}
	if got, want := Labels(extracted, gold[:3], entities), []int{no, 1, no, 0, no, 1, no, no}; !slices.Equal(got, want) {
		t.Errorf("labels: got %v, want %v", got, want)
	}
}
