package scorer

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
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
}

// NewRows takes the index of the open features' keys.
func NewRows(features *feature.Set, vocabulary []byte) (*Rows, error) {
	r := &Rows{features: features, closed: schemes, vocabulary: vocabulary}
	firstRows := func(all []*feature.Feature) (first []int32) {
		for _, f := range all {
			first, r.closed = append(first, r.closed), r.closed+int32(f.Values)
		}
		return first
	}
	r.anaphor, r.antecedent, r.pair = firstRows(features.Anaphor), firstRows(features.Antecedent), firstRows(features.Pair)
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

// Anaphor appends the rows of a mention, the scheme's first.
func (r *Rows) Anaphor(rows []int32, scheme Scheme, m *mention.Mention) []int32 {
	rows = append(rows, int32(scheme))
	for i, f := range r.features.Anaphor {
		rows = r.append(rows, f, r.anaphor[i], f.Anaphor(m))
	}
	return rows
}

// Antecedent appends the rows of an entity.
func (r *Rows) Antecedent(rows []int32, e *forest.Entity) []int32 {
	for i, f := range r.features.Antecedent {
		rows = r.append(rows, f, r.antecedent[i], f.Antecedent(e))
	}
	return rows
}

// Pair appends the rows of a pair, one for each feature.
func (r *Rows) Pair(rows []int32, p *feature.Pair) []int32 {
	for i, f := range r.features.Pair {
		rows = append(rows, r.pair[i]+int32(f.Pair(p)))
	}
	return rows
}
