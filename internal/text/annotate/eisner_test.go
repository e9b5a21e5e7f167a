package annotate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"limeric/internal/doc"
)

// wellFormed is the definition: one root, which every word reaches, and every
// word under an arc is under that arc's head.
func wellFormed(heads []int) bool {
	under := func(word, ancestor int) bool {
		for range len(heads) + 1 {
			if word == ancestor || word == doc.Root {
				return word == ancestor
			}
			word = heads[word]
		}
		return false
	}
	root := slices.Index(heads, doc.Root)
	for d, h := range heads {
		if root < 0 || !under(d, root) {
			return false
		}
		for between := min(d, h) + 1; h != doc.Root && between < max(d, h); between++ {
			if !under(between, h) {
				return false
			}
		}
	}
	return true
}

// eachGraph visits every choice of heads for n words.
func eachGraph(heads []int, from int, visit func()) {
	if from == len(heads) {
		visit()
		return
	}
	for h := doc.Root; h < len(heads); h++ {
		if heads[from] = h; h != from {
			eachGraph(heads, from+1, visit)
		}
	}
}

func TestProjectiveTreeMeetsTheDefinition(t *testing.T) {
	for n := 1; n <= 6; n++ {
		heads := make([]int, n)
		eachGraph(heads, 0, func() {
			if projectiveTree(heads) != wellFormed(heads) {
				t.Fatalf("%v: got %v", heads, projectiveTree(heads))
			}
		})
	}
}

func TestDecodeFindsTheBestTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var c chart
	for trial := range 100 {
		n, stride := 1+trial%5, 8
		arcs := make([]float32, n*stride)
		for i := range arcs {
			arcs[i] = float32(rng.IntN(1000))
		}
		score := func(heads []int) (sum float32) {
			for d, h := range heads {
				if h == doc.Root {
					h = d
				}
				sum += arcs[d*stride+h]
			}
			return sum
		}
		var best float32
		heads := make([]int, n)
		eachGraph(heads, 0, func() {
			if wellFormed(heads) {
				best = max(best, score(heads))
			}
		})
		if got := c.decode(arcs, stride, n); !wellFormed(got) || score(got) != best {
			t.Fatalf("trial %d: %v scores %v, and the best tree %v", trial, got, score(got), best)
		}
	}
}
