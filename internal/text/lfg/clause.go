package lfg

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/lang/english"
)

// arguments gives f the functions that its predicate governs, and returns its
// subject or none. Without a subject of its own it takes the given one.
func (c *converter) arguments(f, word int, dependents []int, subject int) int {
	take := func(function, symbol string, relations ...string) bool {
		for _, d := range dependents {
			if c.values[d] == 0 && slices.Contains(relations, c.relation(d)) {
				c.govern(f, function, c.phrase(d, none))
				c.assignCase(c.values[d], symbol)
				return true
			}
		}
		return false
	}
	switch {
	case take("SUBJ", "nom", "expl"): // "There is a man", "It is clear that she left"
		c.demote(f, "SUBJ")
		take("OBJ", "obl", "nsubj")
		take("COMP", "", "csubj")
	case take("SUBJ", "nom", "nsubj", "csubj"):
	case subject != none:
		c.govern(f, "SUBJ", subject)
	case c.verb(word) && c.relation(word) != "amod":
		c.govern(f, "SUBJ", c.add(nullPronoun))
	}
	if take("OBJ", "obl", "iobj") {
		take("OBJ-TH", "obl", "obj")
	} else {
		take("OBJ", "obl", "obj")
	}
	take("COMP", "", "ccomp")
	for _, d := range dependents {
		switch {
		case c.words[d].Deprel == "obl:agent":
			c.govern(f, "OBL-AG", c.phrase(d, none))
		case c.relation(d) == "obl" && d > word && c.preposition(d) != none && c.words[c.dependents[d][0]].Deprel != "punct":
			// The tree does not tell arguments from adjuncts. The first after the predicate is the likeliest.
			c.govern(f, "OBL", c.phrase(d, none))
		case c.relation(d) == "xcomp":
			c.control(f, word, d)
		}
	}
	if c.verb(word) {
		c.inflect(f, word, dependents)
	}
	return c.Matrices[f].Value("SUBJ")
}

// control makes f's object, or else its subject, the subject of its open complement.
func (c *converter) control(f, word, complement int) {
	controller := "SUBJ"
	if c.Matrices[f].Value("OBJ") != none && !english.KeepsControl(c.lemma(word)) {
		controller = "OBJ"
	}
	c.govern(f, "XCOMP", c.phrase(complement, c.Matrices[f].Value(controller)))
	if english.IsRaising(c.lemma(word)) {
		c.demote(f, controller)
	}
}

// demote takes a function out of the thematic arguments of f.
func (c *converter) demote(f int, function string) {
	m := &c.Matrices[f]
	if i := slices.Index(m.Arguments, function); i >= 0 {
		m.Arguments, m.NonThematic = slices.Delete(m.Arguments, i, i+1), append(m.NonThematic, function)
	}
}

var tenses = map[string]string{"VBD": "past", "VBZ": "pres", "VBP": "pres"}

// inflect gives a verb its tense and voice. A passive's first argument is its agent, stated or not.
func (c *converter) inflect(f, word int, dependents []int) {
	tense, passive, auxiliaries := tenses[c.words[word].XPOS], false, false
	for _, d := range slices.Backward(dependents) {
		passive = passive || strings.HasSuffix(c.words[d].Deprel, ":pass") || c.words[d].Deprel == "obl:agent"
		if c.relation(d) == "aux" {
			tense, auxiliaries = cmp.Or(tenses[c.words[d].XPOS], tense), true
		}
		if c.words[d].XPOS == "MD" {
			c.mark(f, "MODAL", c.lemma(d))
		}
	}
	c.mark(f, "TENSE", tense)
	participle := c.words[word].XPOS == "VBN" && !auxiliaries && (c.relation(word) == "acl" || c.relation(word) == "advcl")
	if !passive && !participle {
		return
	}
	c.mark(f, "PASSIVE", "+")
	m, agent := &c.Matrices[f], "NULL"
	if i := slices.Index(m.Arguments, "OBL-AG"); i >= 0 {
		m.Arguments, agent = slices.Delete(m.Arguments, i, i+1), "OBL-AG"
	}
	m.Arguments = slices.Insert(m.Arguments, 0, agent)
}

// relativize shares a relative clause's fronted phrase with TOPIC-REL, and the
// pronoun in it with PRON-REL. Where there is no pronoun, a null one fills the gap.
func (c *converter) relativize(f, word int) {
	c.mark(f, "ADJUNCT-TYPE", "relative")
	if pronoun := c.relativePronoun(word, word); pronoun != none {
		fronted := pronoun
		for fronted != word && c.words[fronted].Head < word && !c.clause(c.words[fronted].Head) {
			fronted = c.words[fronted].Head
		}
		c.mark(c.Phi[pronoun], "PRON-TYPE", "rel")
		c.set(f, "TOPIC-REL", cmp.Or(c.values[fronted], c.Phi[fronted]))
		c.set(f, "PRON-REL", c.Phi[pronoun])
		return
	}
	gap := c.Matrices[f].Value("SUBJ")
	if gap == none || c.Matrices[gap].Pred != nullPronoun {
		// In "the book I want to read" the gap is in the innermost open complement.
		lowest := f
		for c.Matrices[lowest].Value("XCOMP") != none {
			lowest = c.Matrices[lowest].Value("XCOMP")
		}
		if gap = c.add(nullPronoun); c.Matrices[lowest].Pred != "" {
			c.govern(lowest, "OBJ", gap)
		}
	}
	c.mark(gap, "PRON-TYPE", "rel")
	c.set(f, "TOPIC-REL", gap)
	c.set(f, "PRON-REL", gap)
}

// relativePronoun looks under word, up to the clause's predicate. It may be deep in
// a phrase or a complement, as in "in whose house" and "that she wants to read".
func (c *converter) relativePronoun(word, predicate int) int {
	for _, d := range c.dependents[word] {
		if relation := c.relation(d); relation == "acl" || relation == "advcl" || relation == "mark" || relation == "det" {
			continue
		}
		if pronoun := c.relativePronoun(d, predicate); pronoun != none {
			return pronoun
		}
	}
	w := &c.words[word]
	if word <= predicate && c.Phi[word] != none &&
		(strings.HasPrefix(w.XPOS, "W") || strings.Contains(w.Feats, "PronType=Rel")) {
		return word
	}
	return none
}
