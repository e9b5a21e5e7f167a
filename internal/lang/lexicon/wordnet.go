package lexicon

import (
	"math/bits"
	"slices"

	"limeric/internal/nn/modelfile"
)

// PartsOfSpeech is a set of WordNet's four word classes.
type PartsOfSpeech uint8

// The word classes.
const (
	Noun PartsOfSpeech = 1 << iota
	Verb
	Adjective
	Adverb
)

// Synset is a noun sense. Synsets are numbered from 1, and 0 is none.
type Synset uint32

// Class is a semantic class of Soon et al. (2001).
type Class uint8

// The classes. A synset has the first of which it is a kind.
const (
	NoClass Class = iota
	Female
	Male
	Person
	Organization
	Location
	Date
	Time
	Money
	Percent
	Object
	Classes
)

// A lemma's record is its parts of speech, then the number of its noun senses,
// then their place in the senses section. A synset's record is two hypernyms,
// then its class, its lexicographer file and its information content.
const (
	SenseCountShift  = 4
	SenseOffsetShift = 10
	SynsetWidth      = 3
	SupersenseShift  = 8
	InformationShift = 16
	// InformationUnit is the steps in one nat of information content.
	InformationUnit = 2048
)

// Supersenses is one more than WordNet's last lexicographer file of nouns.
const Supersenses = 29

// checkWordNet makes sure that no lookup leaves its table.
func (l *Lexicon) checkWordNet(r *modelfile.Reader) {
	count := uint32(len(l.synsets) / SynsetWidth)
	if count == 0 || len(l.synsets)%SynsetWidth != 0 {
		r.Fail(SynsetsSection, "no whole number of synsets")
		return
	}
	for s := l.synsets; len(s) >= SynsetWidth; s = s[SynsetWidth:] {
		if max(s[0], s[1]) >= count || Class(s[2]) >= Classes || uint8(s[2]>>SupersenseShift) >= Supersenses {
			r.Fail(SynsetsSection, "an unknown hypernym or class")
		}
	}
	if len(l.senses) > 0 && uint32(slices.Max(l.senses)) >= count {
		r.Fail(SensesSection, "an unknown synset")
	}
	for _, record := range l.wordNet.records {
		if int(record>>SenseOffsetShift+senseCount(record)) > len(l.senses) {
			r.Fail(WordNetTable, "senses out of bounds")
		}
	}
}

func senseCount(record uint32) uint32 { return record & (1<<SenseOffsetShift - 1) >> SenseCountShift }

// WordNet returns the word classes of a lemma and its noun senses, the commonest
// first. The words of a compound are joined by spaces.
func (l *Lexicon) WordNet(lemma string) (PartsOfSpeech, []Synset) {
	record := l.wordNet.find(lemma)
	if record == nil {
		return 0, nil
	}
	return PartsOfSpeech(record[0] & (1<<SenseCountShift - 1)),
		l.senses[record[0]>>SenseOffsetShift:][:senseCount(record[0])]
}

// Class returns the semantic class of s.
func (l *Lexicon) Class(s Synset) Class { return Class(l.synsets[s*SynsetWidth+2]) }

// Supersense returns the number of the lexicographer file of s.
func (l *Lexicon) Supersense(s Synset) uint8 {
	return uint8(l.synsets[s*SynsetWidth+2] >> SupersenseShift)
}

func (l *Lexicon) information(s Synset) int {
	return int(l.synsets[s*SynsetWidth+2] >> InformationShift)
}

// Category returns the nearest hypernym of s that is broad enough to recur: one
// that covers a thousandth of all uses of nouns, such as "worker" or "vehicle".
func (l *Lexicon) Category(s Synset) Synset {
	const broad, deepest = 7 * InformationUnit, 32
	for i := 0; i < deepest && l.information(s) > broad; i++ {
		s = Synset(l.synsets[s*SynsetWidth])
	}
	return s
}

// Ancestor is a synset with its information content above it, so that sorting
// ancestors sorts them by how specific they are.
type Ancestor uint64

// Lineage is a synset and all of its hypernyms, the most specific first. The
// synset itself leads, as a hypernym is never more informative.
type Lineage []Ancestor

// UsualLineage is a length that few lineages exceed.
const UsualLineage = 12

// Lineage returns the lineage of s, which is empty for no synset, in the memory of room if that is enough.
func (l *Lexicon) Lineage(room []Ancestor, s Synset) Lineage {
	if s == 0 {
		return nil
	}
	lineage := Lineage(slices.Grow(room[:0], UsualLineage))
	add := func(s Synset) {
		if a := Ancestor(l.information(s))<<32 | Ancestor(s); s != 0 && !slices.Contains(lineage, a) {
			lineage = append(lineage, a)
		}
	}
	add(s)
	for i := 0; i < len(lineage); i++ {
		record := l.synsets[Synset(lineage[i])*SynsetWidth:]
		add(Synset(record[0]))
		add(Synset(record[1]))
	}
	slices.Reverse(lineage) // With one hypernym each, that leaves nothing to sort.
	slices.Sort(lineage)
	slices.Reverse(lineage)
	return lineage
}

// Lin returns Lin's (1998) similarity of two synsets, from 0 to 1: twice the
// information content of their most specific common hypernym over the sum of
// their own.
func Lin(a, b Lineage) float32 {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i], b[j]
		if x == y && i+j == 0 {
			return 1
		} else if x == y {
			return 2 * float32(x>>32) / float32(a[0]>>32+b[0]>>32)
		}
		// The more specific gives way. A branch here would go either way at random.
		_, less := bits.Sub64(uint64(x), uint64(y), 0)
		i, j = i+1-int(less), j+int(less)
	}
	return 0
}

// Under reports whether a is a kind of b, or b itself.
func (a Lineage) Under(b Lineage) bool { return len(b) > 0 && slices.Contains(a, b[0]) }
