// Package finder finds mentions from an encoder's vectors, as Dobrovolskii (2021) does: it
// asks of each word whether it anchors one, and then where that starts and ends. A wrong
// parse thus loses no mention, and the work is linear in the number of words.
package finder

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
)

// Schemes is the number of schemes whose mentions a finder knows.
const Schemes = 3

// The sides of an anchor.
const (
	before = iota
	after
	sides
)

// reach is the most words that a mention has on each side of its anchor.
var reach = [sides]int{40, 100}

const (
	pointer = 64
	// Outputs is the number that a word has: a query and a key for each side, and its odds of being an anchor.
	Outputs = 2*sides*pointer + 1
	// pointerScale is one over the root of pointer.
	pointerScale = 0.125
	distances    = 101
	// negligible is the probability below which a word is not followed up.
	negligible = 0.03
)

// Config is how a finder's scores become mentions.
type Config struct {
	// Least is the probability, for each scheme, that a mention must have of being anchored.
	Least [Schemes]float32 `json:"least"`
	// TreeEdge is added to the score of an edge that the tree's phrase has too. The finder is
	// trained without the tree, which is too good on the documents that trained the parser.
	TreeEdge [Schemes]float32 `json:"tree_edge"`
	// WholeNames drops the pieces of a name from the mentions of OntoNotes' scheme.
	WholeNames bool `json:"whole_names,omitempty"`
	// Types says that the finder also knows the type of a mention, by its anchor.
	Types bool `json:"types,omitempty"`
}

// Layer is a linear map of rows.
type Layer interface{ Apply(dst, x []float32) }

// Finder is a trained model. It is safe for concurrent use.
type Finder struct {
	Decoder
	// TypeScores is there with Config.Types.
	Hidden, Output, TypeScores Layer
	SchemeVectors              []float32
	width                      int
}

// Decoder turns the outputs of a Finder into mentions.
type Decoder struct {
	Config
	// Distances scores each edge by how far it is from its anchor.
	Distances []float32
}

// Retype gives a sentence that has vectors the finder's types, if it knows any.
func (f *Finder) Retype(s *annotate.Sentence) {
	if f.Types {
		scores := make([]float32, len(s.Words)*len(doc.Types))
		f.TypeScores.Apply(scores, s.Vectors)
		s.Retype(scores)
	}
}

// Find returns the mentions of a sentence, of which none cross. It takes a vector for each
// word, one after another, and the tree's phrases.
func (f *Finder) Find(scheme int, vectors []float32, tree []annotate.Proposal) []annotate.Proposal {
	words, size := len(vectors)/f.width, len(f.SchemeVectors)/Schemes
	hidden, out := make([]float32, words*size), make([]float32, words*Outputs)
	f.Hidden.Apply(hidden, vectors)
	for row := range slices.Chunk(hidden, size) {
		kernel.Axpy(row, 1, f.SchemeVectors[scheme*size:])
	}
	kernel.Gelu(hidden)
	f.Output.Apply(out, hidden)
	return f.Decode(scheme, out, tree)
}

// Decode is Find, from the outputs of each word.
func (f *Decoder) Decode(scheme int, out []float32, tree []annotate.Proposal) []annotate.Proposal {
	var found []candidate
	for anchor := range len(out) / Outputs {
		anchored := 1 / (1 + exp(-out[anchor*Outputs+Outputs-1]))
		if anchored < negligible {
			continue
		}
		parsed := doc.Range{First: -1}
		if i := slices.IndexFunc(tree, func(p annotate.Proposal) bool { return p.Anchor == anchor }); i >= 0 {
			parsed = tree[i].Range
		}
		first, start := f.edge(scheme, out, anchor, before, parsed.First)
		last, end := f.edge(scheme, out, anchor, after, parsed.End-1)
		probability := anchored * float32(start*end)
		if probability > 0 { // It is no number where a damaged encoder overflows.
			found = append(found, candidate{
				annotate.Proposal{Range: doc.Range{First: first, End: last + 1}, Anchor: anchor, Probability: probability},
				anchored,
			})
		}
	}
	return choose(found, f.Least[scheme])
}

// edge returns the likeliest outermost word on one side of an anchor, and its probability.
func (f *Decoder) edge(scheme int, out []float32, anchor, side, parsed int) (word int, probability float32) {
	query, step := out[anchor*Outputs+2*side*pointer:][:pointer], 2*side-1
	scores := make([]float32, 0, distances)
	for w := anchor; w >= 0 && w < len(out)/Outputs && len(scores) <= reach[side]; w += step {
		score := float32(dot(query, out[w*Outputs+(2*side+1)*pointer:])*pointerScale) +
			f.Distances[(scheme*sides+side)*distances+len(scores)]
		if w == parsed {
			score += f.TreeEdge[scheme]
		}
		scores = append(scores, score)
	}
	best, total := kernel.Argmax(scores), float32(0)
	for _, score := range scores {
		total += exp(score - scores[best])
	}
	return anchor + step*best, 1 / total
}

// dot rounds each product, so that no processor fuses it with the sum.
func dot(a, b []float32) float32 {
	var sums [4]float32
	for i := 0; i < pointer; i += 4 {
		x, y := (*[4]float32)(a[i:]), (*[4]float32)(b[i:])
		sums = [4]float32{
			sums[0] + float32(x[0]*y[0]), sums[1] + float32(x[1]*y[1]), sums[2] + float32(x[2]*y[2]),
			sums[3] + float32(x[3]*y[3]),
		}
	}
	return sums[0] + sums[1] + (sums[2] + sums[3])
}

// exp is within 0.1% of math.Exp, whose last bit differs between processors.
func exp(x float32) float32 {
	const halvings = 8
	x = max(-20, min(x, 20)) / (1 << halvings)
	y := 1 + float32(x*(1+float32(x*(0.5+x/6))))
	for range halvings {
		y = float32(y * y)
	}
	return y
}

type candidate struct {
	annotate.Proposal
	// anchored is the probability that there is a mention here, whatever its edges.
	anchored float32
}

// choose pools the anchors that agree on a span, as the two words of a name may, and keeps
// the likelier of two spans that cross.
func choose(found []candidate, least float32) []annotate.Proposal {
	likelier := func(a, b candidate) int { return cmp.Compare(b.Probability, a.Probability) }
	slices.SortStableFunc(found, likelier)
	pooled, place := found[:0], map[doc.Range]int{}
	for _, c := range found {
		if i, ok := place[c.Range]; ok {
			pooled[i].anchored, pooled[i].Probability = pooled[i].anchored+c.anchored,
				min(pooled[i].Probability+c.Probability, 1)
		} else {
			place[c.Range], pooled = len(pooled), append(pooled, c)
		}
	}
	slices.SortStableFunc(pooled, likelier)
	kept := []annotate.Proposal{}
	for _, c := range pooled {
		if c.anchored >= least && !slices.ContainsFunc(kept, func(p annotate.Proposal) bool { return p.Crosses(c.Range) }) {
			kept = append(kept, c.Proposal)
		}
	}
	return kept
}
