// Package finder finds mentions from a network's vectors of words, as Dobrovolskii (2021) does: it
// asks of each word whether it anchors one, and then where that starts and ends. A wrong
// parse thus loses no mention, and the work is linear in the number of words.
package finder

import (
	"slices"
	"sync"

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

const (
	pointer = 64
	// Outputs is the number that a word has: a query and a key for each side, and its odds of being an anchor.
	Outputs = 2*sides*pointer + 1
	// pointerScale is one over the root of pointer.
	pointerScale = 0.125
	distances    = 101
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
	// AnnotatorTypes is how far the annotator's type for a word counts beside the finder's scores.
	AnnotatorTypes float32 `json:"annotator_types,omitempty"`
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

// surest bounds the log odds by which the annotator is believed.
const surest = 4

// Retype gives a sentence that has vectors the finder's types, if it knows any.
func (f *Finder) Retype(s *annotate.Sentence) {
	if f.Types {
		scores := make([]float32, len(s.Words)*len(doc.Types))
		f.TypeScores.Apply(scores, s.Vectors)
		for i, t := range s.Tokens {
			scores[i*len(doc.Types)+int(t.Type)] += float32(f.AnnotatorTypes * min(t.Certainty, surest))
		}
		s.Retype(scores)
	}
}

type findSpace struct{ hidden, out []float32 }

var findSpaces = sync.Pool{New: func() any { return new(findSpace) }}

// Find returns the mentions of a sentence, of which none cross. It takes a vector for each
// word, one after another, and the tree's phrases.
func (f *Finder) Find(scheme int, vectors []float32, tree []annotate.Proposal) []annotate.Proposal {
	words, size := len(vectors)/f.width, len(f.SchemeVectors)/Schemes
	space := findSpaces.Get().(*findSpace)
	defer findSpaces.Put(space)
	space.hidden, space.out = kernel.Resize(space.hidden, words*size), kernel.Resize(space.out, words*Outputs)
	hidden, out := space.hidden, space.out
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
	return f.Choose(scheme, outputs{out, f.Distances[scheme*sides*distances:]}, tree)
}

// outputs is the Scores of a Finder.
type outputs struct{ values, distances []float32 }

func (o outputs) Words() int              { return len(o.values) / Outputs }
func (o outputs) Follow([]int)            {}
func (o outputs) Anchor(word int) float32 { return o.values[word*Outputs+Outputs-1] }

func (o outputs) Edges(scores []float32, anchor, side int) {
	query := anchor*Outputs + 2*side*pointer
	kernel.DotRows(scores, o.values[query:][:pointer], o.values, query+pointer, (2*side-1)*Outputs)
	for distance, product := range scores {
		scores[distance] = float32(product*pointerScale) + o.distances[side*distances+distance]
	}
}
