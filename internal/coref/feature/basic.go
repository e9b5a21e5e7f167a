package feature

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// The caps on counts of matches, and on other counts.
const (
	MaxMatches = 5
	MaxCount   = 10
)

// SameString reports whether two mentions have the same words, as they are written.
func SameString(a, b *mention.Mention) bool { return a.Exact == b.Exact }

// Acronyms reports whether either mention abbreviates the other.
func Acronyms(a, b *mention.Mention) bool {
	return a.Abbreviates(&b.Wording) || b.Abbreviates(&a.Wording)
}

// PronounAgreement compares the anaphor's pronoun with those of the entity.
func PronounAgreement(p *Pair) int {
	return Agreement(1<<p.Anaphor.Pronoun&^(1<<grammar.NoPronoun), p.Pronouns)
}

// LinBin is 0 where a head is not in WordNet, then [0, 0.2], (0.2, 0.6],
// (0.6, 0.8] and (0.8, 1].
func LinBin(a, b *mention.Mention) int {
	if len(a.Lineage) == 0 || len(b.Lineage) == 0 {
		return 0
	}
	similarity := lexicon.Lin(a.Lineage, b.Lineage)
	return 1 + is(similarity > 0.2) + is(similarity > 0.6) + is(similarity > 0.8)
}

// Landmarks has the name of each of a mention's landmarks in those of features, and its words.
var Landmarks = [mention.Landmarks]struct{ Name, Words string }{
	{"head", "the mention's head"},
	{"first", "the mention's first word"},
	{"last", "the mention's last word"},
	{"before", "the word before the mention"},
	{"after", "the word after the mention"},
}

func conjunctsDisagree(p *Pair) int {
	return is(p.BothDescribed) * is(p.Conjuncts&forest.ConjunctsBit(p.Anaphor) == 0)
}
func exactMatch(p *Pair) int        { return p.Matches(SameString, MaxMatches) }
func newProperModifier(p *Pair) int { return is(p.used(p.Anaphor.Proper) < len(p.Anaphor.Proper)) }

func acronym(p *Pair) int {
	a := p.Anaphor
	return is(a.Acronym|a.Initials[0]|a.Initials[1] != 0 && p.BothDescribed && p.Any(Acronyms))
}

// basic is the rows of Table 4.3 in Webster (2016) that no feature here refines. Package
// webster has the rest.
func basic() []*Feature {
	all := []*Feature{
		OfAnaphor("conjuncts", AttributeCohesion, MaxCount+1, func(m *mention.Mention) int {
			return min(m.Conjuncts, MaxCount)
		}).
			Counts("the mention has %s", "conjunct"),
		OfPair("conjuncts-disagree", AttributeCohesion, 2, conjunctsDisagree).
			Says("their conjuncts do not differ in number", "their conjuncts differ in number"),
		OfAnaphor("length", AttributeCohesion, 2*MaxCount+1, func(m *mention.Mention) int {
			return min(m.Words.Len(), 2*MaxCount)
		}).
			Counts("the mention has %s", "word"),
	}
	all = append(all, Under("exact",
		OfPair("exact-match", SurfaceCohesion, MaxMatches+1, exactMatch).
			Counts("the same words in %s of the entity", "mention"),
	)...)
	all = append(all, Under("relaxed",
		OfPair("acronym", SurfaceCohesion, 2, acronym).
			Says("neither is the other's acronym", "one is the other's acronym"),
		OfPair("new-proper-modifier", SurfaceCohesion, 2, newProperModifier).
			Says("the mention adds no name", "the mention adds a name"),
	)...)
	for l, place := range Landmarks {
		text := OfWord(place.Name+"-text", func(m *mention.Mention) uint64 { return m.Landmarks[l].Text })
		all = append(all, WithClosest(Under("text", text.Quotes(place.Words))...)...)
	}
	return all
}
