// Package lexicon looks words up in the resources that are compiled into a
// model: Brown clusters, Bergsma and Lin's counts, first names and WordNet.
//
// A Lexicon is immutable, and a lookup does not allocate. Words are in lower
// case, except for Cluster.
package lexicon

import (
	"strings"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// Prefix starts the name of every section of the lexicon.
const Prefix = "lexicon/"

// The lexicon's sections. Each table is an index, and records in its order.
const (
	BrownTable         = Prefix + "brown"
	UsageTable         = Prefix + "usage"
	FirstNameTable     = Prefix + "first-names"
	WordNetTable       = Prefix + "wordnet"
	CommonNamesSection = Prefix + "common-names"
	IndexSuffix        = ".index"
	SensesSection      = Prefix + "senses"
	SynsetsSection     = Prefix + "synsets"
)

// Lexicon is the compiled resources.
type Lexicon struct {
	brown       table[uint32]
	usage       table[uint8]
	firstNames  table[uint8]
	wordNet     table[uint32]
	senses      []Synset
	synsets     []uint32
	commonNames []byte
}

type table[T modelfile.Number] struct {
	index   hash.Index
	records []T
	width   int
}

func openTable[T modelfile.Number](r *modelfile.Reader, name string, width int) table[T] {
	index := r.Index(name + IndexSuffix)
	return table[T]{index, modelfile.Array[T](r, name, width*index.Len()), width}
}

// find returns nil for a word that the table lacks with or without its accents.
func (t *table[T]) find(word string) []T {
	i := t.index.Find(hash.String(word))
	if i < 0 {
		if plain := english.Unaccent(word); plain != word {
			return t.find(plain)
		}
		return nil
	}
	return t.records[i*t.width:][:t.width]
}

func (t *table[T]) expect(keys []uint64) { hash.Expect(&t.index, keys, t.records, t.width) }

// Expect readies the cache for looking up some words, and for the clusters of some spellings.
// It takes their keys, and changes no result.
func (l *Lexicon) Expect(words, spellings []uint64) {
	l.brown.expect(spellings)
	l.wordNet.expect(words)
	l.usage.expect(words)
	l.firstNames.expect(words)
}

// Open returns the lexicon in a model's sections.
func Open(s modelfile.Sections) (*Lexicon, error) {
	r := &modelfile.Reader{Sections: s}
	l := &Lexicon{
		brown:       openTable[uint32](r, BrownTable, 1),
		usage:       openTable[uint8](r, UsageTable, len(Usage{})),
		firstNames:  openTable[uint8](r, FirstNameTable, 2),
		wordNet:     openTable[uint32](r, WordNetTable, 1),
		senses:      modelfile.Array[Synset](r, SensesSection, modelfile.AnyLength),
		synsets:     modelfile.Array[uint32](r, SynsetsSection, modelfile.AnyLength),
		commonNames: modelfile.Array[byte](r, CommonNamesSection, modelfile.AnyLength),
	}
	l.checkWordNet(r)
	return l, r.Err
}

// Cluster is a path in the Brown hierarchy: a 1, then ClusterBits bits. Zero is
// no cluster.
type Cluster uint32

// ClusterBits is the length to which paths are cut or padded.
const ClusterBits = 20

// Prefix is the ancestor of c at the given depth.
func (c Cluster) Prefix(bits int) Cluster { return c >> (ClusterBits - bits) }

// Cluster returns the Brown cluster of a word, in which case counts.
func (l *Lexicon) Cluster(word string) Cluster {
	if record := l.brown.find(word); record != nil {
		return Cluster(record[0])
	}
	return 0
}

// Usage is how often each kind of pronoun stood for a phrase in Bergsma and
// Lin's (2006) corpus: four shares of 255, then the bit length of their total.
type Usage [5]uint8

// The indices of a Usage.
const (
	Masculine = iota
	Feminine
	Neuter
	Plural
	Evidence
)

// Share is that of He, She, It or They.
func (u Usage) Share(pronoun grammar.Nominative) int {
	return int(u[[grammar.Nominatives]int{
		grammar.He: Masculine, grammar.She: Feminine, grammar.It: Neuter, grammar.They: Plural,
	}[pronoun]])
}

// Usage returns the counts of a phrase, in which "!" stands for the rest of a
// name. An unknown phrase has no Evidence.
func (l *Lexicon) Usage(phrase string) Usage {
	if record := l.usage.find(phrase); record != nil {
		return Usage(record)
	}
	return Usage{}
}

// FirstName is how a name was given to children in the United States.
type FirstName struct {
	// Female is the girls' share of 255.
	Female uint8
	// Evidence is the bit length of the number of children, and 0 for a word
	// that is no first name.
	Evidence uint8
}

// FirstName looks a word up as a first name.
func (l *Lexicon) FirstName(word string) FirstName {
	if record := l.firstNames.find(word); record != nil {
		return FirstName{record[0], record[1]}
	}
	return FirstName{}
}

// Gender is the gender of five in six children with the name, or 0.
func (n FirstName) Gender() grammar.Gender {
	switch {
	case n.Evidence == 0:
		return 0
	case n.Female > 215:
		return grammar.Feminine
	case n.Female < 40:
		return grammar.Masculine
	}
	return 0
}

// CommonNames lists the commonest first names, capitalised, for training to put
// in place of others. Unlike a lookup, it allocates.
func (l *Lexicon) CommonNames() []string { return strings.Fields(string(l.commonNames)) }
