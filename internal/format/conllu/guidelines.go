package conllu

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// The parser chooses each tag, head and relation on its own, so now and then they make a tree that the guidelines
// of Universal Dependencies rule out. The resolvers were trained on such trees and read them as they are. What is
// written is first brought within the guidelines, up to level 3 of the validator.

// tagsOf has the tags that may have a relation, for those that not every tag may.
var tagsOf = fieldsOf(map[string]string{
	"advmod": "ADV ADJ CCONJ DET PART SYM",
	"aux":    "AUX",
	"case":   "ADP ADV CCONJ INTJ NOUN PART SCONJ SYM VERB X",
	"cc":     "ADP ADV CCONJ PART SCONJ SYM X",
	"cop":    "AUX PRON DET SYM",
	"det":    "DET PRON",
	"expl":   "PRON DET PART",
	"mark":   "ADP ADV CCONJ PART SCONJ SYM VERB X",
	"nummod": "NUM NOUN SYM",
	"punct":  "PUNCT",
	// It needs a typo in the features, which are not predicted.
	"goeswith": "",
	"root":     "",
})

// dependentsOf has the relations that may hang from a function word.
var dependentsOf = fieldsOf(map[string]string{
	"aux":   "fixed reparandum conj cc punct",
	"cop":   "fixed reparandum conj cc punct",
	"case":  "fixed reparandum conj cc punct advmod obl",
	"mark":  "fixed reparandum conj cc punct advmod obl",
	"det":   "fixed reparandum conj cc punct advmod obl det case flat compound discourse parataxis",
	"cc":    "fixed reparandum conj punct",
	"fixed": "reparandum conj punct",
	"punct": "punct",
})

func fieldsOf(lists map[string]string) map[string][]string {
	fields := map[string][]string{}
	for key, list := range lists {
		fields[key] = strings.Fields(list)
	}
	return fields
}

// tree is the words of a sentence with a projective tree.
type tree []doc.Word

// withinGuidelines returns the words with a valid tree, which is still projective. It changes no tag.
func withinGuidelines(words []doc.Word) []doc.Word {
	t := tree(slices.Clone(words))
	// Each round moves words nearer the root, so the rounds end.
	for t.fitRelations(); t.liftFromFunctionWords(); {
		t.fitRelations()
	}
	t.keepOne("obj", "iobj")
	t.keepOne("subj", "")
	t.fitToHeads()
	return t
}

// relation is without its subtype.
func (t tree) relation(i int) string {
	relation, _, _ := strings.Cut(t[i].Deprel, ":")
	return relation
}

func (t tree) is(i int, relations ...string) bool { return slices.Contains(relations, t.relation(i)) }

func (t tree) nominal(i int) bool {
	return t[i].UPOS == "NOUN" || t[i].UPOS == "PROPN" || t[i].UPOS == "PRON"
}

// fitRelations replaces those that a word's tag or its side of the head rules out.
func (t tree) fitRelations() {
	for i := range t {
		w := &t[i]
		tags, limited := tagsOf[t.relation(i)]
		switch {
		case w.Head == doc.Root:
		case w.UPOS == "PUNCT":
			w.Deprel = "punct"
		case limited && !slices.Contains(tags, w.UPOS), t.is(i, "fixed") && !t.mayBeFixed(i):
			w.Deprel = t.usualRelation(i)
		case w.Head > i && t.is(i, "flat"):
			w.Deprel = "compound"
		case w.Head > i && t.is(i, "conj", "appos"):
			w.Deprel = "dep"
		}
	}
}

// mayBeFixed holds for the next word of an expression such as "as well as", which is no name.
func (t tree) mayBeFixed(i int) bool {
	head := t[i].Head
	follows := head == i-1 || head < i && t[i-1].Head == head && t.is(i-1, "fixed")
	return follows && t[i].UPOS != "PROPN" && t[head].UPOS != "PROPN"
}

// usualRelation is what a word with that tag most often has under such a head.
func (t tree) usualRelation(i int) string {
	head := t[i].Head
	switch before, underNominal := i < head, t.nominal(head); t[i].UPOS {
	case "ADP":
		if before {
			return "case"
		} else if t[head].UPOS == "VERB" {
			return "compound:prt"
		}
	case "SCONJ":
		return "mark"
	case "CCONJ":
		return "cc"
	case "DET":
		return "det"
	case "AUX":
		return "aux"
	case "ADV", "PART":
		return "advmod"
	case "INTJ":
		return "discourse"
	case "ADJ":
		if underNominal {
			return "amod"
		}
		return "advmod"
	case "NOUN", "PROPN", "PRON", "NUM":
		if !underNominal {
			return "obl:unmarked"
		} else if before {
			return "compound"
		}
		return "nmod:unmarked"
	}
	return "dep"
}

// liftFromFunctionWords gives the dependents of a function word to its head, where it has one that it may not. It
// takes all but the fixed ones, or their arcs could cross. It reports whether any has moved.
func (t tree) liftFromFunctionWords() (moved bool) {
	overloaded := make([]bool, len(t))
	for i, w := range t {
		if w.Head != doc.Root {
			allowed, functional := dependentsOf[t.relation(w.Head)]
			overloaded[w.Head] = overloaded[w.Head] || functional && !t.is(i, allowed...)
		}
	}
	for head := range t {
		for i := 0; overloaded[head] && i < len(t); i++ {
			if t[i].Head == head && (!t.is(i, "fixed") || t.is(head, "fixed", "punct")) {
				t[i].Head, moved = t[head].Head, true
			}
		}
	}
	return moved
}

// keepOne leaves each head one dependent whose relation ends so: the one nearest before it, or else the last. An
// earlier one becomes the other relation, or without one an outer subject.
func (t tree) keepOne(ending, other string) {
	kept := map[int]int{}
	for i, w := range t {
		if r := t.relation(i); !strings.HasSuffix(r, ending) || r == other || strings.HasSuffix(w.Deprel, ":outer") {
			continue
		}
		earlier, found := kept[w.Head]
		switch kept[w.Head] = i; {
		case !found:
		case other == "" && i < w.Head:
			t[earlier].Deprel = t.relation(earlier) + ":outer"
		case other == "":
			t[i].Deprel, kept[w.Head] = "dislocated", earlier
		case earlier < w.Head:
			t[earlier].Deprel = "dislocated"
		default:
			t[earlier].Deprel = other
		}
	}
}

// fitToHeads replaces the relations that the head's own rules out.
func (t tree) fitToHeads() {
	heading := make([]bool, len(t)) // a clause
	for i, w := range t {
		if t.is(i, "cop", "nsubj", "csubj") {
			heading[w.Head] = true
		}
	}
	for i, w := range t {
		switch {
		case t.is(i, "orphan") &&
			!t.is(w.Head, "conj", "parataxis", "root", "csubj", "ccomp", "advcl", "acl", "reparandum"):
			t[i].Deprel = "dep"
		case t.is(i, "obl") && t.nominal(w.Head) && !heading[w.Head] &&
			t.is(w.Head, "nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod"):
			if t[i].Deprel = "nmod"; w.Deprel == "obl:unmarked" {
				t[i].Deprel = "nmod:unmarked"
			}
		}
	}
}
