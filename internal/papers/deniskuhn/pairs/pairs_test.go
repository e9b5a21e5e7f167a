package pairs_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/deniskuhn/maxent"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/pairs"
	"limeric/internal/train/resolver"
)

// document has a mention for each letter. Equal letters have one string and one entity, and a dash has none.
func document(letters string) pairs.Document {
	var d pairs.Document
	for i, letter := range letters {
		m, label := &mention.Mention{Index: i, Kind: mention.Nominal}, int(letter)
		if m.Stem = uint64(letter); letter == '-' {
			label = mention.Unaligned
		}
		d.Queue, d.Labels = append(d.Queue, m), append(d.Labels, label)
	}
	return d
}

func TestSoonsSampling(t *testing.T) {
	for _, c := range []struct {
		window  int
		partial bool
		want    string
	}{
		{0, false, "3-2 3-1 3+0 5-4 5+3 6-5 6-4 6-3 6-2 6+1"},
		{3, false, "3-2 3-1 3+0 5-4 5+3"},
		{0, true, "3-1 3+0 5+3 6-5 6-3 6+1"},
	} {
		d := document("ab-a-ab")
		d.Partial = c.partial
		var got []string
		for p, positive := range d.Instances(c.window) {
			got = append(got, fmt.Sprint(p.Anaphor.Index, map[bool]string{true: "+", false: "-"}[positive], p.Antecedent.Index))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func job() pairs.Job {
	return pairs.Job{
		Config:   mentionpair.Config{Features: []string{"BIAS", "STR_MATCH", "BIAS&NP_DIST"}},
		Settings: maxent.Settings{Variance: 1000, Iterations: 100},
	}
}

func TestOnlyCompositesNeedUses(t *testing.T) {
	// The instances at each distance number 2, 3 and 1.
	for minCount, want := range map[int]int{0: 5, 2: 4, 3: 3, 100: 2} {
		j := job()
		j.MinCount = minCount
		m, err := j.Train(t.Context(), []pairs.Document{document("abcdad")})
		if err != nil || len(m.Weights) != want {
			t.Errorf("with %d uses: %v, %v; want %d weights", minCount, m, err, want)
		}
	}
}

func TestGoingOnKeepsWhatTheNewDocumentsDoNotShow(t *testing.T) {
	j := job()
	start, err := j.Train(t.Context(), []pairs.Document{document("abcdefabcdef")})
	if err != nil {
		t.Fatal(err)
	}
	before := slices.Clone(start.Weights)
	j.Start = start
	m, err := j.Train(t.Context(), []pairs.Document{document("aa")})
	if err != nil || !slices.Equal(start.Weights, before) || slices.Equal(m.Weights, before) {
		t.Fatalf("from %v: the start became %v, and the result is %v, %v", before, start.Weights, m, err)
	}
	for i, w := range m.Weights {
		if math.Abs(float64(w-before[i])) > 2 {
			t.Errorf("weight %d went from %v to %v", i, before[i], w)
		}
	}
}

func TestNoPairs(t *testing.T) {
	if _, err := job().Train(t.Context(), []pairs.Document{document("ab--")}); !errors.Is(err, resolver.ErrNoPairs) {
		t.Errorf("got %v", err)
	}
}
