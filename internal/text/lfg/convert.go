// Package lfg makes, searches and prints the f-structures of Lexical-Functional Grammar.
//
// Convert rewrites a dependency tree by rule. It borrows the attribute names of the
// ParGram grammars, so that one reader serves both, but it is no grammar: it has no
// lexicon, and is as right as the tree.
package lfg

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

const (
	none = doc.NoMatrix
	// nullPronoun is the PRED of an argument that the text leaves out.
	nullPronoun = "null_pro"
)

// Convert returns the f-structure of a sentence that has tags and a tree of
// Universal Dependencies. It has no cycle.
func Convert(s *doc.Sentence) *doc.FStructure {
	n := len(s.Words)
	c := converter{words: s.Words, dependents: make([][]int, n), values: make([]int, n)}
	c.Matrices, c.Phi = make([]doc.Matrix, 1, n+4), slices.Repeat([]int{none}, n)
	var roots []int
	for i, w := range s.Words {
		if w.Head == doc.Root {
			roots = append(roots, i)
		} else {
			c.dependents[w.Head] = append(c.dependents[w.Head], i)
		}
	}
	for _, root := range roots {
		top := c.phrase(root, none)
		c.Matrices[0].Members = append(c.Matrices[0].Members, top)
	}
	if c.Fragments = len(roots) > 1; len(roots) == 1 {
		c.raise(c.Matrices[0].Members[0])
	}
	return &c.FStructure
}

type converter struct {
	doc.FStructure
	words      []doc.Word
	dependents [][]int
	// values has the matrix of the whole phrase that each word heads.
	values []int
}

// raise moves a matrix that nothing points at to the root's place.
func (c *converter) raise(top int) {
	c.Matrices[0], c.Matrices[top] = c.Matrices[top], doc.Matrix{}
	for i, f := range c.Phi {
		if f == top {
			c.Phi[i] = 0
		}
	}
}

func (c *converter) add(pred string) int {
	c.Matrices = append(c.Matrices, doc.Matrix{Pred: pred})
	return len(c.Matrices) - 1
}

// project gives a word a matrix of its own.
func (c *converter) project(word int) int {
	c.Phi[word] = c.add(c.lemma(word))
	return c.Phi[word]
}

func (c *converter) lemma(word int) string { return cmp.Or(c.words[word].Lemma, c.words[word].Form) }

// mark gives f a symbol, unless that is empty or f has one of that name.
func (c *converter) mark(f int, name, symbol string) {
	if m := &c.Matrices[f]; symbol != "" && m.Symbol(name) == "" {
		m.Attributes = append(slices.Grow(m.Attributes, 4), doc.Attribute{Name: name, Symbol: symbol, Matrix: none})
	}
}

func (c *converter) set(f int, name string, value int) {
	m := &c.Matrices[f]
	m.Attributes = append(m.Attributes, doc.Attribute{Name: name, Matrix: value})
}

// govern makes value an argument of f. A function has one value, so a second
// claimant becomes an adjunct.
func (c *converter) govern(f int, function string, value int) {
	if c.Matrices[f].Value(function) != none {
		c.adjoin(f, "ADJUNCT", value)
		return
	}
	c.set(f, function, value)
	c.Matrices[f].Arguments = append(c.Matrices[f].Arguments, function)
}

// adjoin adds value to a set of f.
func (c *converter) adjoin(f int, name string, value int) {
	set := c.Matrices[f].Value(name)
	if set == none {
		set = c.add("")
		c.set(f, name, set)
	}
	c.Matrices[set].Members = append(c.Matrices[set].Members, value)
}

// relation is a word's relation without its subtype.
func (c *converter) relation(word int) string {
	relation, _, _ := strings.Cut(c.words[word].Deprel, ":")
	return relation
}

// dependent returns the first with one of the relations, or none.
func (c *converter) dependent(word int, relations ...string) int {
	for _, d := range c.dependents[word] {
		if slices.Contains(relations, c.relation(d)) {
			return d
		}
	}
	return none
}

func (c *converter) preposition(word int) int {
	if d := c.dependent(word, "case"); d != none && c.words[d].XPOS != "POS" {
		return d
	}
	return none
}

func (c *converter) verb(word int) bool {
	return strings.HasPrefix(c.words[word].XPOS, "VB") || c.words[word].UPOS == "VERB" || c.words[word].UPOS == "AUX"
}

func (c *converter) clause(word int) bool {
	return c.verb(word) || c.dependent(word, "cop", "nsubj", "csubj") != none
}

// A dependency tree hangs on one word what an f-structure has up to three matrices
// for. In "Ana is in Rome" they are those of "Rome", "in" and "is".
type layer int

const (
	ownLayer layer = iota
	prepositionLayer
	copulaLayer
)

// layerOf tells which of its head's matrices a dependent belongs to.
func (c *converter) layerOf(d, copula, preposition int) layer {
	switch relation := c.relation(d); {
	case relation == "case" && c.words[d].XPOS != "POS":
		return prepositionLayer
	case relation == "conj" && copula != none && c.clause(d):
		return copulaLayer
	case relation == "conj" && preposition != none && c.preposition(d) != none:
		return prepositionLayer
	case copula == none:
	case d <= copula, slices.Contains([]string{"nsubj", "csubj", "expl", "aux", "cop", "advcl", "parataxis", "vocative",
		"discourse"}, relation):
		return copulaLayer
	}
	return ownLayer
}

// phrase returns the matrix of all that a word heads. A clause with no subject of
// its own takes the given one, if there is one.
func (c *converter) phrase(word, subject int) int {
	copula, preposition := c.dependent(word, "cop"), c.preposition(word)
	var layers [copulaLayer + 1][]int
	if layers[ownLayer] = c.dependents[word]; copula != none || preposition != none {
		layers[ownLayer] = nil
		for _, d := range c.dependents[word] {
			l := c.layerOf(d, copula, preposition)
			layers[l] = append(layers[l], d)
		}
	}
	be := none
	if copula != none {
		be = c.project(copula)
		subject = c.fill(be, copula, layers[copulaLayer], subject)
	}
	own, ownSubject := c.project(word), subject
	if preposition != none && !c.verb(word) {
		ownSubject = none
	}
	top := c.coordinate(own, layers[ownLayer], c.fill(own, word, layers[ownLayer], ownSubject))
	if preposition != none {
		pp := c.project(preposition)
		c.mark(pp, "PTYPE", "sem")
		c.govern(pp, "OBJ", top)
		c.assignCase(top, "obl")
		for _, d := range layers[prepositionLayer] {
			if c.relation(d) == "case" {
				c.absorb(pp, d)
			}
		}
		top = c.coordinate(pp, layers[prepositionLayer], none)
	}
	if copula != none {
		c.govern(be, "XCOMP-PRED", top)
		c.demote(be, "SUBJ")
		top = c.coordinate(be, layers[copulaLayer], subject)
	}
	if strings.HasSuffix(c.words[word].Deprel, ":relcl") {
		if copula != none {
			own = be
		}
		c.relativize(own, word)
	}
	c.values[word] = top
	return top
}

// coordinate returns the set of f and the conjuncts among dependents, or f where
// there are none. Those with no subject share f's.
func (c *converter) coordinate(f int, dependents []int, subject int) int {
	set := f
	for _, d := range dependents {
		if c.relation(d) != "conj" {
			continue
		}
		if set == f {
			set = c.add("")
			c.Matrices[set].Members = []int{f}
			c.mark(set, "COORD", "+")
		}
		conjunct := c.phrase(d, subject)
		c.Matrices[set].Members = append(c.Matrices[set].Members, conjunct)
		if cc := c.dependent(d, "cc"); cc != none {
			c.Phi[cc] = set
			c.mark(set, "COORD-FORM", strings.ToLower(c.lemma(cc)))
		}
	}
	if set != f && c.Matrices[f].Symbol("PERS") != "" {
		person := "3"
		for _, member := range c.Matrices[set].Members {
			person = min(person, cmp.Or(c.Matrices[member].Symbol("PERS"), "3"))
		}
		c.mark(set, "PERS", person)
		if c.Matrices[set].Symbol("COORD-FORM") != "or" {
			c.mark(set, "NUM", "pl")
		}
	}
	return set
}

// absorb makes a word and all under it part of f.
func (c *converter) absorb(f, word int) {
	if c.relation(word) != "punct" {
		c.Phi[word] = f
	}
	for _, d := range c.dependents[word] {
		c.absorb(f, d)
	}
}

// fill gives f, the matrix of word, its attributes, and returns its subject or none.
func (c *converter) fill(f, word int, dependents []int, subject int) int {
	c.agree(f, word)
	subject = c.arguments(f, word, dependents, subject)
	for _, d := range dependents {
		switch relation, lemma := c.relation(d), c.lemma(d); {
		case c.values[d] != 0 || relation == "conj" || relation == "punct":
		case relation == "aux" || relation == "cop" || relation == "case" || relation == "cc":
			c.absorb(f, d)
		case relation == "flat" || relation == "fixed" || relation == "goeswith":
			c.Matrices[f].Pred += " " + c.words[d].Form
			c.absorb(f, d)
		case relation == "mark":
			c.mark(f, "COMP-FORM", strings.ToLower(lemma))
			c.absorb(f, d)
		case relation == "det":
			c.mark(f, "DET", strings.ToLower(lemma))
			c.absorb(f, d)
		case c.words[d].Deprel == "compound:prt":
			c.mark(f, "PRT-FORM", lemma)
			c.absorb(f, d)
		case relation == "compound":
			c.adjoin(f, "MOD", c.phrase(d, none))
		case c.words[d].Deprel == "nmod:poss" && c.Matrices[f].Value("POSS") == none:
			c.set(f, "POSS", c.phrase(d, none))
			c.assignCase(c.values[d], "gen")
		case relation == "advcl" && c.words[d].Deprel != "advcl:relcl":
			c.adjoin(f, "ADJUNCT", c.phrase(d, subject))
		default:
			c.adjoin(f, "ADJUNCT", c.phrase(d, none))
		}
	}
	return subject
}

var (
	genders = map[grammar.Gender]string{grammar.Masculine: "male", grammar.Feminine: "female", grammar.Neuter: "nonhuman"}
	numbers = map[grammar.Number]string{grammar.Singular: "sg", grammar.Plural: "pl"}
)

// agree gives a nominal its person, number and gender.
func (c *converter) agree(f, word int) {
	w := &c.words[word]
	switch pronoun := english.NominativeOf(w.Form); {
	case pronoun != grammar.NoPronoun && (w.UPOS == "PRON" || strings.HasPrefix(w.XPOS, "PRP")):
		kind := "pers"
		if english.IsReflexive(w.Form) {
			kind = "refl"
		}
		c.mark(f, "PRON-TYPE", kind)
		c.mark(f, "PERS", "123"[pronoun.Person()-1:][:1])
		c.mark(f, "NUM", numbers[pronoun.Number()])
		c.mark(f, "GEND-SEM", genders[pronoun.Gender()])
	case strings.HasPrefix(w.XPOS, "NN") || w.UPOS == "NOUN" || w.UPOS == "PROPN":
		number := "sg"
		if w.XPOS == "NNS" || w.XPOS == "NNPS" || strings.Contains(w.Feats, "Number=Plur") {
			number = "pl"
		}
		c.mark(f, "PERS", "3")
		c.mark(f, "NUM", number)
		c.mark(f, "GEND-SEM", genders[english.GenderOf(c.lemma(word))])
	case w.UPOS == "PRON":
		c.mark(f, "PERS", "3")
	}
}

// assignCase distributes over a coordination, and passes over what is no nominal.
func (c *converter) assignCase(f int, symbol string) {
	if c.Matrices[f].Symbol("PERS") != "" {
		c.mark(f, "CASE", symbol)
	}
	for _, member := range c.Matrices[f].Members {
		c.assignCase(member, symbol)
	}
}
