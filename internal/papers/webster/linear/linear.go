// Package linear is the classifier of Webster (2016), section 4.2.2, with the prefixes of sections
// 4.3.1 and 5.4.1.
package linear

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/verbs"
)

const (
	indexSection    = scorer.Prefix + "linear.index"
	weightsSection  = scorer.Prefix + "linear.weights"
	lifespanSection = scorer.Prefix + "linear.lifespan"
	// The labels have a line for each row: a feature's name, a tab, and its value in words.
	labelsSection = scorer.Prefix + "linear.labels"
)

// Design is all of a Model but its vocabulary and weights.
type Design struct {
	Features *webster.Set
	Prefixes Prefixes
	Lifespan webster.Lifespan
	Verbs    *verbs.Library
}

// Check reports a design that cannot work.
func (d *Design) Check() error {
	for _, f := range d.Features.Pair {
		if f.Values > webster.MaxPairValues {
			return fmt.Errorf("%s has too many values for the linear scorer", f.Name)
		}
	}
	return d.Features.Require(d.Verbs)
}

// Model has binary features, and a move scores the sum of their weights.
type Model struct {
	Design
	// Weights has a row of Prefixes.Slots weights for each value in the vocabulary.
	Weights []float32

	vocabulary, labelText []byte
	index                 hash.Index
	labels                func() []Label
	// These have, for each feature of their kind, where the row of each closed value starts.
	anaphorRows, entityRows, pairRows, competingRows [][]int32
}

// Value is one value of a feature.
type Value struct {
	Feature *webster.Feature
	Value   uint64
}

func (v Value) key() uint64 { return v.Feature.Key(v.Value) }

// Label says what a row of weights is for.
type Label struct{ Feature, Text string }

// New returns a model with zero weights for every value of the closed features, and
// for the given ones, which are distinct, of the open features.
func New(d Design, open []Value, glossary webster.Glossary) (*Model, error) {
	values := slices.Clone(open)
	for _, f := range d.Features.All() {
		for v := range uint64(f.Values) {
			values = append(values, Value{f, v})
		}
	}
	slices.SortFunc(values, func(a, b Value) int { return cmp.Compare(a.key(), b.key()) })
	l, keys := &Model{Design: d, Weights: make([]float32, len(values)*d.Prefixes.Slots())}, make([]uint64, len(values))
	for i, v := range values {
		keys[i] = v.key()
		l.labelText = fmt.Appendf(l.labelText, "%s\t%s\n", v.Feature.Name, v.Feature.Spell(v.Value, glossary))
	}
	l.vocabulary = hash.BuildIndex(keys)
	l.index, _ = hash.OpenIndex(l.vocabulary) // It has just been built.
	return l, l.prepare()
}

// Open returns the model in a file's sections.
func Open(s modelfile.Sections, features *webster.Set, prefixNames []string) (*Model, error) {
	prefixes, err := ParsePrefixes(prefixNames)
	if err != nil {
		return nil, err
	}
	r := &modelfile.Reader{Sections: s}
	l := &Model{
		Design:     Design{Features: features, Prefixes: prefixes, Verbs: verbs.Open(r)},
		vocabulary: s[indexSection], labelText: s[labelsSection], index: r.Index(indexSection),
	}
	l.Weights = modelfile.Array[float32](r, weightsSection, l.index.Len()*prefixes.Slots())
	copy(l.Lifespan[:], modelfile.Array[int32](r, lifespanSection, len(l.Lifespan)))
	if r.Err != nil {
		return nil, r.Err
	}
	if err := l.prepare(); err != nil {
		r.Fail(indexSection, "%v", err)
	}
	return l, r.Err
}

func (l *Model) prepare() (err error) {
	closedRows := func(features []*webster.Feature) [][]int32 {
		rows := make([][]int32, len(features))
		for j, f := range features {
			for v := range uint64(f.Values) {
				if rows[j] = append(rows[j], l.row(f, v)); rows[j][v] == noRow {
					err = errors.New("no weights for " + f.Name)
				}
			}
		}
		return rows
	}
	l.anaphorRows, l.entityRows = closedRows(l.Features.Anaphor), closedRows(l.Features.Antecedent)
	l.pairRows, l.competingRows = closedRows(l.Features.Pair), closedRows(l.Features.Competing)
	l.labels = sync.OnceValue(func() (labels []Label) {
		for line := range strings.Lines(string(l.labelText)) {
			name, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			labels = append(labels, Label{name, text})
		}
		if len(labels) != l.index.Len() {
			return nil
		}
		return labels
	})
	return cmp.Or(err, l.Check())
}

// noRow is the row of a value that training saw too little of.
const noRow = -1

// row returns where a value's weights start.
func (l *Model) row(f *webster.Feature, value uint64) int32 {
	if i := l.index.Find(f.Key(value)); i >= 0 {
		return int32(i * l.Prefixes.Slots())
	}
	return noRow
}

// Row returns the weights of a value by slot, or nil.
func (l *Model) Row(f *webster.Feature, value uint64) []float32 {
	if row := l.row(f, value); row != noRow {
		return l.Weights[row:][:l.Prefixes.Slots()]
	}
	return nil
}

// Labels has a label for each row of Weights. It is nil for a file without them.
func (l *Model) Labels() []Label { return l.labels() }

// WithWeights returns a model that differs from l only in its weights.
func (l *Model) WithWeights(weights []float32) *Model {
	other := *l
	other.Weights = weights
	return &other
}

// Store adds the model to a file's sections.
func (l *Model) Store(s modelfile.Sections) {
	s[indexSection], s[weightsSection] = l.vocabulary, modelfile.Bytes(l.Weights)
	s[lifespanSection], s[labelsSection] = modelfile.Bytes(l.Lifespan[:]), l.labelText
	l.Verbs.Store(s)
}

// Begin implements scorer.Model.
func (l *Model) Begin(scorer.Scheme) scorer.Scorer { return l.NewScorer() }

// Read implements scorer.Scorer. The mentions tell a linear model all.
func (*Scorer) Read([]*mention.Mention, scorer.Passage) {}
