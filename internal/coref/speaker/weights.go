package speaker

import (
	"fmt"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
)

// Prefix starts the name of every section of the part.
const Prefix = "speakers/"

const (
	manifestSection    = Prefix + "manifest"
	candidatesSection  = Prefix + "candidates"
	outputSection      = Prefix + "output"
	transitionsSection = Prefix + "transitions"
)

// Width is the number of hidden units that score a candidate. The first is linear, and the rest are rectified.
const Width = kernel.Block

// Weights is the trained Model.
type Weights struct {
	// Candidates has a row of Width for each value of each feature, and Output weighs the units.
	Candidates, Output []float32
	// Transitions has a row of Patterns for each value of each feature.
	Transitions []float32
	// Documents are those that it was trained on.
	Documents []string
}

// Rows returns how many rows Weights.Candidates and Weights.Transitions have.
func Rows() (candidates, transitions int) { return candidateFeatures.size(), transitionFeatures.size() }

type manifest struct {
	Candidates  featureList `json:"candidates"`
	Transitions featureList `json:"transitions"`
	Documents   []string    `json:"documents"`
}

// Store adds the part to a model's sections, in place of any that it has.
func (w *Weights) Store(s modelfile.Sections) {
	s.SetJSON(manifestSection, manifest{candidateFeatures, transitionFeatures, w.Documents})
	s[candidatesSection], s[outputSection] = modelfile.Bytes(w.Candidates), modelfile.Bytes(w.Output)
	s[transitionsSection] = modelfile.Bytes(w.Transitions)
}

// Open returns the part in a model's sections, or Rules where it has none.
func Open(s modelfile.Sections) (Model, error) {
	if len(s.Under(Prefix)) == 0 {
		return Rules{}, nil
	}
	r, m := &modelfile.Reader{Sections: s}, manifest{}
	if r.JSON(manifestSection, &m); r.Err != nil {
		return nil, r.Err
	}
	if !slices.Equal(m.Candidates, candidateFeatures) || !slices.Equal(m.Transitions, transitionFeatures) {
		return nil, fmt.Errorf("unknown features in section %q: the model may be from a newer Limeric", manifestSection)
	}
	candidates, transitions := Rows()
	w := &Weights{
		Candidates:  modelfile.Array[float32](r, candidatesSection, candidates*Width),
		Output:      modelfile.Array[float32](r, outputSection, Width),
		Transitions: modelfile.Array[float32](r, transitionsSection, transitions*int(Patterns)),
		Documents:   m.Documents,
	}
	return w, r.Err
}

// Score returns that of a candidate with those rows, and leaves its activations in hidden.
func (w *Weights) Score(hidden *[Width]float32, rows []int32) (score float64) {
	clear(hidden[:])
	kernel.AddRows(hidden[:], w.Candidates, rows)
	for i := range hidden {
		if i > 0 {
			hidden[i] = max(hidden[i], 0)
		}
		score += float64(hidden[i] * w.Output[i])
	}
	return score
}

// Weigh sets the potentials of a factor from its node.
func (w *Weights) Weigh(f *Factor) {
	var hidden [Width]float32
	f.Candidate, f.Pattern = f.Candidate[:0], [Patterns]float64{}
	for _, c := range f.Candidates {
		f.Candidate = append(f.Candidate, w.Score(&hidden, c.Rows))
	}
	for _, row := range f.Transitions {
		for p := range f.Pattern {
			f.Pattern[p] += float64(w.Transitions[int(row)*len(f.Pattern)+p])
		}
	}
	Potentials(f.Candidate)
	Potentials(f.Pattern[:])
}
