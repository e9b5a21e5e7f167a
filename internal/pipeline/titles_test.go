package pipeline

import (
	"slices"
	"testing"

	"limeric/internal/text/segment"
)

func TestBreaksBelowTitles(t *testing.T) {
	for _, c := range []struct {
		passages []string
		want     []int
	}{
		{[]string{"Ana rang.", "Notes", "She left."}, nil},
		{[]string{"Notes", "She rang.", "Ana left."}, []int{1}},
		{[]string{"Part One", "The Harbour", "Ana rang.", "Notes", "She left."}, []int{1, 2}},
		{[]string{"ana rang", "she was late", "Nobody minded."}, []int{2}},
		{[]string{"", "Notes", "", "Ana rang."}, []int{3}},
	} {
		var breaks titleBreaks
		var got []int
		for i, text := range c.passages {
			if breaks.before(slices.Collect(segment.Sentences(text, nil))) {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got breaks before %v, want %v", c.passages, got, c.want)
		}
	}
}
