package finder

import (
	"math"
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// guess is what a word's outputs say: the odds that it is an anchor, and of each edge.
type guess struct {
	odds        float32
	first, last map[int]float32
}

func decode(config Config, tree []annotate.Proposal, guesses ...guess) (found []doc.Range, chances []float32) {
	out := make([]float32, len(guesses)*Outputs)
	for i, g := range guesses {
		own := out[i*Outputs:][:Outputs]
		own[Outputs-1] = g.odds
		for side, edges := range [sides]map[int]float32{g.first, g.last} {
			own[(2*side+1)*pointer+i] = 1 / pointerScale
			for word, score := range edges {
				own[2*side*pointer+word] = score
			}
		}
	}
	f := &Decoder{Config: config, Distances: make([]float32, Schemes*sides*distances)}
	for _, p := range f.Decode(0, out, tree) {
		found, chances = append(found, p.Range), append(chances, p.Probability)
	}
	return found, chances
}

func sure(odds float32, first, last int) guess {
	return guess{odds, map[int]float32{first: 15}, map[int]float32{last: 15}}
}

var none, half = guess{odds: -9}, Config{Least: [Schemes]float32{0.5}}

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct {
		guesses []guess
		want    []doc.Range
	}{
		"nested": {
			[]guess{sure(4, 0, 0), sure(3, 0, 2), none}, []doc.Range{{First: 0, End: 1}, {First: 0, End: 3}},
		},
		"too faint":                      {[]guess{sure(-0.5, 0, 1), none}, nil},
		"two faint anchors that agree":   {[]guess{sure(-0.5, 0, 1), sure(-0.5, 0, 1)}, []doc.Range{{First: 0, End: 2}}},
		"the likelier of two that cross": {[]guess{sure(2, 0, 1), none, sure(3, 1, 2)}, []doc.Range{{First: 1, End: 3}}},
	} {
		if got, _ := decode(half, nil, c.guesses...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheTreeSettlesACloseEdge(t *testing.T) {
	guesses := []guess{{odds: 9, last: map[int]float32{1: 10.5, 2: 10}}, none, none}
	tree, config := []annotate.Proposal{{Range: doc.Range{End: 3}}}, half
	if got, chances := decode(config, tree, guesses...); got[0].End != 2 || math.Abs(float64(chances[0])-0.622) > 0.002 {
		t.Errorf("got %v with %v", got, chances)
	}
	config.TreeEdge[0] = 1
	if got, _ := decode(config, tree, guesses...); got[0].End != 3 {
		t.Errorf("got %v", got)
	}
}

// fixedScores is a Layer that gives these whatever it reads.
type fixedScores []float32

func (s fixedScores) Apply(dst, _ []float32) { copy(dst, s) }

func TestTheAnnotatorsTypeDecidesOnlyACloseCall(t *testing.T) {
	const own, annotators = 1, 2
	for _, c := range []struct {
		lead, weight float32
		want         uint8
	}{{1, 0, own}, {1, 0.5, annotators}, {3, 0.5, own}} {
		s := &annotate.Sentence{
			Sentence: &doc.Sentence{Words: make([]doc.Word, 1)}, Tokens: []annotate.Token{{Type: annotators, Certainty: 100}},
		}
		f := Finder{TypeScores: fixedScores{own: c.lead}}
		f.Types, f.AnnotatorTypes = true, c.weight
		if f.Retype(s); s.Tokens[0].Type != c.want {
			t.Errorf("%+v: got %d", c, s.Tokens[0].Type)
		}
	}
}
