// Package syntax asks one question at the three depths of Denis and Kuhn (2006):
// where does a phrase stand in its sentence? Tags tell its grammatical function.
// A phrase-structure tree or an f-structure also tells its path from the root, and
// what it commands.
package syntax

import (
	"limeric/internal/doc"
	"limeric/internal/text/lfg"
)

// Depth is a kind of analysis.
type Depth uint8

// The depths.
const (
	Tags Depth = iota
	Tree
	FStructure
	Depths
)

// Label is a grammatical function, or a phrase's category. Model files store these
// numbers, so a new one goes at the end.
type Label uint8

// The functions. None is that of the root, and what comes before the start of a path.
const (
	None Label = iota
	Subj
	Obj
	ObjTheta
	Obl
	Comp
	XComp
	Poss
	Adjunct
	Mod
	Other
	Functions
)

var labels = [...]string{
	"none", "SUBJ", "OBJ", "OBJ-TH", "OBL", "COMP", "XCOMP", "POSS", "ADJUNCT", "MOD", "other",
	"NP", "VP", "PP", "S", "SBAR", "SBARQ", "SINV", "SQ", "ADJP", "ADVP", "FRAG", "PRN", "QP", "UCP", "WHNP", "WHPP",
}

// The categories that functions are read from.
const (
	nounPhrase Label = Functions + iota
	verbPhrase
	prepositionalPhrase
	clause
	subordinateClause
	question
	invertedClause
	invertedQuestion
	adjectivePhrase
)

func (l Label) String() string { return labels[l] }

// Suffix is how many of the last steps of its path a Place keeps.
const Suffix = 3

// Place is one depth's answer. It holds no pointer into the sentence's analysis.
type Place struct {
	// Known is false where the sentence has no parse, or the phrase is not in it.
	Known    bool
	Function Label
	// Shared is set where the phrase has several functions, by control or coordination.
	Shared bool
	// Path is the last steps from the root, the last first, and Length the number of all.
	Path   [Suffix]Label
	Length int

	// A tree gives the phrase's words, and those of the first branching node above it.
	words, domain doc.Range
	// An f-structure gives the phrase's matrix, those that it commands, and those that govern it.
	matrix                int
	commanded, predicates lfg.Set
}

// Commands reports whether p c-commands or f-commands q, which must be of the same sentence and depth.
func (p *Place) Commands(q *Place) bool {
	return q.Known && (p.commanded.Has(q.matrix) || p.domain.First <= q.words.First && q.words.End <= p.domain.End &&
		q.words.Len() > 0 && (q.words.End <= p.words.First || p.words.End <= q.words.First))
}

// Coargument reports whether one predicate of their f-structure governs both p and q.
func (p *Place) Coargument(q *Place) bool {
	return p.matrix != q.matrix && p.predicates.Meets(q.predicates)
}

func (p *Place) step(l Label) {
	p.Path, p.Length = [Suffix]Label{l, p.Path[0], p.Path[1]}, p.Length+1
}

// Analysis is a sentence at one depth.
type Analysis interface {
	// Locate returns the place of the phrase with these words and this head.
	Locate(words doc.Range, head int) Place
}

// Analyse uses the sentence's own tree or f-structure, and otherwise derives one
// from its dependencies.
func Analyse(s *doc.Sentence, depth Depth) Analysis {
	switch {
	case depth == Tags:
		return tags(s.Words)
	case depth == FStructure:
		return &functions{Graph: lfg.NewGraph(lfg.Of(s)), words: s.Words}
	case s.Tree != nil:
		return tree{s.Tree, s.Words}
	}
	return tree{Derive(s), s.Words}
}
