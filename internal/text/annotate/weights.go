package annotate

import (
	"fmt"
	"math"
	"sync"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
)

// Linear is a quantised affine map.
type Linear struct {
	kernel.Matrix
	Bias []float32
}

func (l *Linear) blocks(first, end int) Linear {
	return Linear{l.Blocks(first, end), l.Bias[first:end]}
}

// apply returns the outputs for each vector of x, in the memory of dst.
func (l *Linear) apply(dst []float32, x []int8) []float32 {
	dst = kernel.Resize(dst, len(x)/l.In*len(l.Scale))
	l.Apply(dst, l.Bias, x)
	return dst
}

// LSTM is one direction of one layer. Recurrent has no bias.
type LSTM struct {
	Input     Linear
	Recurrent kernel.Matrix
}

// embeddingUnit is the integer that stands for 1 in an embedding.
const embeddingUnit = 64

// Weights is a trained network.
type Weights struct {
	Layout
	// Vocabulary is the index of the input keys, and Embeddings has a row for each.
	Vocabulary []byte
	Embeddings []int8
	// LSTMs has each layer's forward direction, then its backward one.
	LSTMs            []LSTM
	Output, Relation Linear
	// These are there with Coreference.
	Mentions, Links Linear
}

const (
	layoutSection     = Prefix + "layout"
	vocabularySection = Prefix + "vocabulary"
	embeddingsSection = Prefix + "embeddings"
)

// eachMatrix visits the matrices with their section names and shapes.
func (w *Weights) eachMatrix(visit func(name string, m *kernel.Matrix, bias *[]float32, in, out int)) {
	for i := range w.LSTMs {
		l, name := &w.LSTMs[i], fmt.Sprintf("%slstm%d.", Prefix, i)
		visit(name+"input", &l.Input.Matrix, &l.Input.Bias, w.LayerInput(i/2), 3*w.Hidden)
		visit(name+"recurrent", &l.Recurrent, nil, w.Hidden, 3*w.Hidden)
	}
	visit(Prefix+"output", &w.Output.Matrix, &w.Output.Bias, 2*w.Hidden, Columns)
	visit(Prefix+"relation", &w.Relation.Matrix, &w.Relation.Bias, RelationWidth, MaxRelations)
	if w.Coreference {
		visit(Prefix+"mentions", &w.Mentions.Matrix, &w.Mentions.Bias, 2*w.Hidden, MentionColumns)
		visit(Prefix+"links", &w.Links.Matrix, &w.Links.Bias, 2*w.Hidden, 2*LinkWidth)
	}
}

// Store adds the network to a model's sections.
func (w *Weights) Store(s modelfile.Sections) {
	s.SetJSON(layoutSection, w.Layout)
	s[vocabularySection], s[embeddingsSection] = w.Vocabulary, modelfile.Bytes(w.Embeddings)
	w.eachMatrix(func(name string, m *kernel.Matrix, bias *[]float32, _, _ int) {
		s.SetMatrix(name, m)
		if bias != nil {
			s[name+".bias"] = modelfile.Bytes(*bias)
		}
	})
}

// network is Weights made ready to run.
type network struct {
	Weights
	vocabulary hash.Index
	// spacings has the row, if there is one, for each value of spacing.
	spacings [4][]int32
	// halved is set on a coarse network, and starts is then what each LSTM's first step adds.
	halved bool
	starts [][]float32
	// mentionMaps is there with Coreference.
	mentionMaps func() *mentionMaps
}

func openNetwork(r *modelfile.Reader) *network {
	n := &network{vocabulary: r.Index(vocabularySection)}
	if n.vocabulary.Len() == 0 {
		r.Fail(vocabularySection, "it is empty")
	}
	r.JSON(layoutSection, &n.Layout)
	if err := n.validate(); err != nil {
		r.Fail(layoutSection, "%v", err)
		return nil
	}
	n.Embeddings = modelfile.Array[int8](r, embeddingsSection, n.vocabulary.Len()*n.Embedding)
	n.LSTMs = make([]LSTM, 2*n.Layers)
	n.eachMatrix(func(name string, m *kernel.Matrix, bias *[]float32, in, out int) {
		*m = r.Matrix(name, in, out)
		if bias != nil {
			*bias = modelfile.Array[float32](r, name+".bias", out)
		}
	})
	n.mentionMaps = sync.OnceValue(n.splitMentions)
	for sides := 0; sides < len(n.spacings) && r.Err == nil; sides++ {
		var keys Keys
		keys.set(InputSpacing, uint64(sides))
		n.spacings[sides] = hash.Found([]int32{int32(n.vocabulary.Find(keys[InputSpacing]))})
	}
	return n
}

// QuantizeEmbedding rounds one number of an embedding.
func QuantizeEmbedding(x float32) int8 {
	return int8(max(-127, min(127, math.Round(float64(x)*embeddingUnit))))
}
