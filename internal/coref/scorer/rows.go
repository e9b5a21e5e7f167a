package scorer

import (
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
)

// Rows numbers the values of features, as rows of a network's embedding table.
// First come the schemes, then every value of each closed feature, so that the hot
// path only adds, and then the values of open features that training saw.
type Rows struct {
	features                  *feature.Set
	anaphor, antecedent, pair []int32
	closed                    int32
	vocabulary                []byte
	index                     hash.Index
	// openAnaphor and openAntecedent are the places of the open features among those.
	openAnaphor, openAntecedent []int
	// usual is features.Usual.
	usual int
}

// NewRows takes the index of the open features' keys.
func NewRows(features *feature.Set, vocabulary []byte) (*Rows, error) {
	r := &Rows{features: features, closed: schemes, vocabulary: vocabulary, usual: features.Usual()}
	firstRows := func(all []*feature.Feature) (first []int32) {
		for _, f := range all {
			first, r.closed = append(first, r.closed), r.closed+int32(f.Values)
		}
		return first
	}
	r.anaphor, r.antecedent, r.pair = firstRows(features.Anaphor), firstRows(features.Antecedent), firstRows(features.Pair)
	open := func(all []*feature.Feature) (places []int) {
		for i, f := range all {
			if f.Values == feature.Open {
				places = append(places, i)
			}
		}
		return places
	}
	r.openAnaphor, r.openAntecedent = open(features.Anaphor), open(features.Antecedent)
	var err error
	r.index, err = hash.OpenIndex(vocabulary)
	return r, err
}

// Len is the number of rows.
func (r *Rows) Len() int { return int(r.closed) + r.index.Len() }

// Closed is the number of rows before those of words.
func (r *Rows) Closed() int { return int(r.closed) }

// IsScheme reports whether a row is a scheme's.
func IsScheme(row int32) bool { return row < schemes }

// Open reports whether a row is a word's.
func (r *Rows) Open(row int32) bool { return row >= r.closed }

func (r *Rows) append(rows []int32, f *feature.Feature, first int32, value uint64) []int32 {
	if f.Values != feature.Open {
		return append(rows, first+int32(value))
	}
	if i := r.index.Find(f.Key(value)); i >= 0 {
		return append(rows, r.closed+int32(i))
	}
	return rows
}

// These are room enough, on the stack, for the features of a mention or an entity in the built-in
// models, and for the open ones among them.
const usualValues, usualOpen = 40, 16

// appendAll appends the rows of some features' values, but for those that training did not see.
func (r *Rows) appendAll(
	rows []int32, features []*feature.Feature, first []int32, open []int, values []uint64,
) []int32 {
	start := len(rows)
	rows = slices.Grow(rows, len(values))[:start+len(values)]
	added := rows[start:]
	for i, value := range values {
		added[i] = first[i] + int32(value)
	}
	keys := make([]uint64, 0, usualOpen)
	for _, i := range open {
		keys = append(keys, features[i].Key(values[i]))
	}
	positions := kernel.Resize(make([]int32, usualOpen), len(keys))
	r.index.FindAll(positions, keys)
	unseen := false
	for i, p := range positions {
		added[open[i]], unseen = (r.closed+p)|p>>31, unseen || p < 0 // still -1 if p is
	}
	if unseen {
		return rows[:start+len(hash.Found(added))]
	}
	return rows
}

// Anaphor appends the rows of a mention, the scheme's first.
func (r *Rows) Anaphor(rows []int32, scheme Scheme, m *mention.Mention) []int32 {
	values := kernel.Resize(make([]uint64, usualValues), len(r.anaphor))
	r.features.OfAnaphor(values, m)
	return r.appendAll(append(rows, int32(scheme)), r.features.Anaphor, r.anaphor, r.openAnaphor, values)
}

// Antecedent appends the rows of an entity.
func (r *Rows) Antecedent(rows []int32, e *forest.Entity) []int32 {
	values := kernel.Resize(make([]uint64, usualValues), len(r.antecedent))
	r.features.OfAntecedent(values, e)
	return r.appendAll(rows, r.features.Antecedent, r.antecedent, r.openAntecedent, values)
}

// Pair appends the rows of a pair, one for each feature.
func (r *Rows) Pair(rows []int32, p *feature.Pair) []int32 {
	return r.ofPairs(rows, r.pairValues(nil, p))
}

// pairValues appends what each feature gives of a pair.
func (r *Rows) pairValues(values []int, p *feature.Pair) []int {
	start := len(values)
	values = slices.Grow(values, max(len(r.pair), feature.UsualPairs))
	if r.usual > 0 {
		p.Usual((*[feature.UsualPairs]int)(values[start : start+feature.UsualPairs]))
	}
	values = values[:start+r.usual]
	for _, f := range r.features.Pair[r.usual:] {
		values = append(values, f.Pair(p))
	}
	return values
}

// ofPairs appends the rows for the values of one pair after another.
func (r *Rows) ofPairs(rows []int32, values []int) []int32 {
	rows = slices.Grow(rows, len(values))
	for ; len(values) > 0; values = values[len(r.pair):] {
		for i, first := range r.pair {
			rows = append(rows, first+int32(values[i]))
		}
	}
	return rows
}
