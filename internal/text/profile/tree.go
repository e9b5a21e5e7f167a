package profile

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// tree reads a sentence in Universal Dependencies, and tells found of each word of a profile.
type tree struct {
	words []doc.Word
	found func(doc.Role, string)
}

// children yields the dependents of a word that have one of the relations.
func (t tree) children(head int, relations ...string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range t.words {
			if t.words[i].Head == head && slices.Contains(relations, t.words[i].Deprel) && !yield(i) {
				return
			}
		}
	}
}

func (t tree) has(head int, relations ...string) bool {
	for range t.children(head, relations...) {
		return true
	}
	return false
}

func (t tree) hasLemma(head int, relation string, lemmas ...string) bool {
	for i := range t.children(head, relation) {
		if slices.Contains(lemmas, t.lemma(i)) {
			return true
		}
	}
	return false
}

func (t tree) hasSubject(i int) bool {
	return t.has(i, "nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "expl")
}

func (t tree) is(i int, tags ...string) bool { return slices.Contains(tags, t.words[i].UPOS) }

func (t tree) lemma(i int) string {
	if w := &t.words[i]; w.UPOS != "PROPN" {
		return english.Fold(cmp.Or(w.Lemma, w.Form))
	}
	return english.Normalize(t.words[i].Form)
}

// add reports a word with its particle and its negation: "not give up". It keeps a hyphenated word whole.
func (t tree) add(role doc.Role, i int, negated bool) {
	word := t.lemma(i)
	if !strings.ContainsFunc(word, unicode.IsLetter) {
		return
	}
	for at := i; t.hyphenated(at); at -= 2 {
		if at == i && t.is(i, "VERB") && role == doc.Modifier {
			word = english.Fold(t.words[i].Form)
		}
		word = english.Fold(t.words[at-2].Form) + "-" + word
	}
	for particle := range t.children(i, "compound:prt") {
		word += " " + t.lemma(particle)
	}
	if negated {
		word = "not " + word
	}
	t.found(role, word)
}

// hyphenated reports whether a hyphen joins a word to the one before.
func (t tree) hyphenated(i int) bool {
	return i >= 2 && t.words[i-1].Form == "-" && t.words[i-2].End == t.words[i-1].Start &&
		t.words[i-1].End == t.words[i].Start
}

// negated sees "never came", "no fool" and "no longer young", but not "not only kind".
func (t tree) negated(i int) bool {
	negates := func(j int) bool {
		return english.IsNegation(t.lemma(j)) && (j+1 == len(t.words) || t.lemma(j+1) != "only")
	}
	for j := range t.children(i, "advmod", "det", "cc", "cc:preconj") {
		if negates(j) {
			return true
		}
		for k := range t.children(j, "advmod", "det") {
			if negates(k) {
				return true
			}
		}
	}
	return false
}

// argument reads what the governor of a noun says of it.
func (t tree) argument(noun int) {
	// A later conjunct has the role of the first, which is an earlier word.
	for w := &t.words[noun]; w.Deprel == "conj" && 0 <= w.Head && w.Head < noun && !t.hasSubject(noun) &&
		t.is(w.Head, "NOUN", "PROPN", "PRON"); w = &t.words[noun] {
		noun = w.Head
	}
	governor := t.words[noun].Head
	if governor == doc.Root {
		return
	}
	switch t.words[noun].Deprel {
	case "nsubj":
		t.predicate(governor, false, false)
	case "nsubj:pass":
		t.predicate(governor, true, false)
	case "obj", "iobj":
		t.object(governor)
	case "obl", "obl:agent":
		if t.words[governor].XPOS == "VBN" && t.hasLemma(noun, "case", "by") && !t.isPerfect(governor) {
			t.add(doc.Agent, governor, t.negated(governor))
		}
	case "nmod:poss":
		t.possession(governor)
	}
}

// isPerfect tells "had come by the mill" from "had been seen by the miller".
func (t tree) isPerfect(verb int) bool { return t.has(verb, "aux") && !t.has(verb, "aux:pass") }

// predicate reads a verb, adjective or noun for its subject, and those that share the subject with it.
func (t tree) predicate(i int, passive, negated bool) {
	passive, negated = passive || t.has(i, "aux:pass"), negated || t.negated(i)
	switch lemma := t.lemma(i); {
	case !t.is(i, "VERB"):
		t.describe(i, negated)
	case passive:
		t.add(doc.Patient, i, negated)
	case lemma == "have":
		for object := range t.children(i, "obj") {
			if !negated && !t.negated(object) && !t.has(i, "xcomp") {
				t.possession(object)
			}
		}
	case lemma != "be":
		t.add(doc.Agent, i, negated)
	}
	for j := range t.children(i, "conj", "xcomp", "advcl") {
		switch w := &t.words[j]; {
		case t.hasSubject(j):
		case w.Deprel == "conj":
			t.predicate(j, passive && w.XPOS == "VBN" && !t.has(j, "aux"), negated && t.hasLemma(j, "cc", "or"))
		case w.Deprel == "advcl":
			if w.XPOS == "VBG" { // "said Ana, smiling"
				t.predicate(j, false, false)
			}
		// One who "began to speak" did speak, and one who "wished to speak" need not have.
		case !t.has(i, "obj", "iobj") && (english.IsRaising(t.lemma(i)) || !t.is(j, "VERB") && !t.has(j, "cop")):
			t.predicate(j, false, negated)
		}
	}
}

// object reads a verb for its object, and a complement such as that of "made her happy".
func (t tree) object(verb int) {
	if !t.is(verb, "VERB") {
		return
	}
	negated := t.negated(verb)
	if lemma := t.lemma(verb); lemma != "have" && lemma != "be" {
		t.add(doc.Patient, verb, negated)
	}
	for i := range t.children(verb, "xcomp") {
		if !t.has(i, "cop") {
			t.describe(i, negated || t.negated(i))
		}
	}
}

// describe takes an adjective or a noun, but not that of "was in the garden".
func (t tree) describe(i int, negated bool) {
	if t.is(i, "ADJ", "NOUN") && !t.has(i, "case") && !english.IsLimiting(t.lemma(i)) {
		t.add(doc.Modifier, i, negated)
	}
}

// possession also takes the "mother" of "her father and mother".
func (t tree) possession(noun int) {
	if !t.is(noun, "NOUN", "PROPN") {
		return
	}
	t.add(doc.Possession, noun, false)
	for i := range t.children(noun, "conj") {
		if t.is(i, "NOUN") && !t.has(i, "nmod:poss", "case", "cop") && (!t.has(i, "det") || t.has(noun, "det")) {
			t.add(doc.Possession, i, false)
		}
	}
}

// modifiers reads the dependents of a noun: adjectives, appositives, participles and relative clauses.
func (t tree) modifiers(noun int) {
	for i := range t.children(noun, "amod", "appos", "acl", "acl:relcl") {
		switch w := &t.words[i]; {
		case w.Deprel == "acl:relcl":
			for j := range t.children(i, "nsubj", "nsubj:pass", "obj") {
				if tag := t.words[j].XPOS; tag == "WP" || tag == "WDT" {
					t.argument(j)
				}
			}
		case w.Deprel == "appos":
			t.describe(i, false)
		case w.Deprel == "amod" && t.is(i, "VERB") && t.hyphenated(i):
			t.add(doc.Modifier, i, false)
		case !t.hasSubject(i) && !t.has(i, "mark"):
			t.predicate(i, w.XPOS == "VBN", false)
		}
	}
}
