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

// lookups are the open features of one list of rows, which are found together.
type lookups struct {
	keys   []uint64
	places []int
}

// usualLookups is room enough for those of the built-in models.
const usualLookups = 16

// fill sets the rows that l has places for, and drops those of values that training did not see.
func (r *Rows) fill(rows []int32, l lookups) []int32 {
	positions := kernel.Resize(make([]int32, usualLookups), len(l.keys))
	r.index.FindAll(positions, l.keys)
	for i, p := range positions {
		rows[l.places[i]] = (r.closed + p) | p>>31 // still -1 if p is
	}
	return hash.Found(rows)
}

// Anaphor appends the rows of a mention, the scheme's first.
func (r *Rows) Anaphor(rows []int32, scheme Scheme, m *mention.Mention) []int32 {
	l := lookups{make([]uint64, 0, usualLookups), make([]int, 0, usualLookups)}
	rows = append(rows, int32(scheme))
	for i, f := range r.features.Anaphor {
		value := f.Anaphor(m)
		if f.Values == feature.Open {
			l.keys, l.places = append(l.keys, f.Key(value)), append(l.places, len(rows))
		}
		rows = append(rows, r.anaphor[i]+int32(value))
	}
	return r.fill(rows, l)
}

// Antecedent appends the rows of an entity.
func (r *Rows) Antecedent(rows []int32, e *forest.Entity) []int32 {
	l := lookups{make([]uint64, 0, usualLookups), make([]int, 0, usualLookups)}
	for i, f := range r.features.Antecedent {
		value := f.Antecedent(e)
		if f.Values == feature.Open {
			l.keys, l.places = append(l.keys, f.Key(value)), append(l.places, len(rows))
		}
		rows = append(rows, r.antecedent[i]+int32(value))
	}
	return r.fill(rows, l)
}

// Pair appends the rows of a pair, one for each feature.
func (r *Rows) Pair(rows []int32, p *feature.Pair) []int32 {
	var usual [feature.UsualPairs]int
	if r.usual > 0 {
		p.Usual(&usual)
	}
	rows = slices.Grow(rows, len(r.pair))
	added := rows[len(rows):][:len(r.pair)]
	values := usual[:r.usual]
	first, set := r.pair[:len(values)], added[:len(values)]
	for i, value := range values {
		set[i] = first[i] + int32(value)
	}
	for i := r.usual; i < len(added); i++ {
		added[i] = r.pair[i] + int32(r.features.Pair[i].Pair(p))
	}
	return rows[:len(rows)+len(added)]
}
