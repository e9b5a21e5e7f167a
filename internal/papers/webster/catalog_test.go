package webster

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/deniskuhn/syntax"
)

func TestEditDistanceIsLevenshteins(t *testing.T) {
	byTable := func(a, b string) int {
		row := make([]int, len(b)+1)
		for j := range row {
			row[j] = j
		}
		for i := range len(a) {
			diagonal := row[0]
			row[0] = i + 1
			for j := range len(b) {
				diagonal, row[j+1] = row[j+1], min(row[j+1]+1, row[j]+1, diagonal+is(a[i] != b[j]))
			}
		}
		return row[len(b)]
	}
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, random.IntN(33))
		for i := range letters {
			letters[i] = "abqr\xe1"[random.IntN(5)]
		}
		return string(letters)
	}
	for range 3000 {
		if a, b, limit := word(), word(), random.IntN(40); editDistance(a, b, limit) != min(byTable(a, b), limit) {
			t.Fatalf("%q and %q up to %d: got %d, want %d", a, b, limit, editDistance(a, b, limit), byTable(a, b))
		}
	}
}

func TestEveryValueOfTheThesisHasItsOwnWords(t *testing.T) {
	for _, f := range slices.Concat(table43(), []*Feature{Find("anaphor.accessibility"), Find("closest.accessibility")},
		secondary(), competition(), frameSemantics()) {
		said := map[string]bool{f.Describe(0): true}
		for value := range uint64(f.Values) {
			said[f.Describe(value)] = true
		}
		texts := slices.Collect(maps.Keys(said))
		if strings.HasPrefix(f.Describe(0), f.Name) || f.Subclass != "shape" && len(texts) != max(f.Values, 1) ||
			strings.Contains(strings.Join(texts, ""), "%!") {
			t.Errorf("%s says %q", f.Name, texts)
		}
	}
}

func TestFeaturesAskForWhatTheyNeed(t *testing.T) {
	for name, want := range map[string]mention.Config{
		"pair.depth": {}, "closest.accessibility": {Accessibility: true}, "pair.head-match+genre": {Genre: true},
		"pair.same-brown-5.dense": {Predicates: true},
		"closest.f-path":          {Depths: mention.Depths{FStructures: true}, Locator: syntax.Locator{}},
		"pair.named-later":        {LookAhead: true},
	} {
		var got mention.Config
		set, _ := Select([]string{name})
		if set.Ask(&got); got != want {
			t.Errorf("%s asks for %+v", name, got)
		}
	}
}

func TestSearch(t *testing.T) {
	for pattern, want := range map[string]int{
		"secondary": 20, "secondary/attribute-pairs": 6, "competition/anaphoricity": 17 + 6, "closest.*-shape": 5,
		"pair.depth":          1,
		"pair.same-brown-8.*": 3, "pair.same-brown-21.*": 3, "pair.same-brown-21.dense": 1,
		"pair.same-brown-0.dense": 0, "pair.same-brown-08.dense": 0, "pair.same-schema-33.*": 0, "[": 0, "": 0,
	} {
		if got := Search(pattern); len(got) != want {
			t.Errorf("%q: got %q, want %d", pattern, got, want)
		}
	}
}
