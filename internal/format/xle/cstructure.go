package xle

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// cstructure is one reading's constituents. XLE gives a node as a chain of
// subtrees, each with the one before it and one more daughter.
type cstructure struct {
	// ids are those of the subtrees, in the file's order.
	ids                      []string
	subtrees, terminals, phi map[string]term
	// tokens are the surface forms, and byToken each one's terminals.
	tokens  []term
	byToken map[string][]term
}

func newCStructure(facts []term) (*cstructure, error) {
	c := &cstructure{
		subtrees: map[string]term{}, terminals: map[string]term{}, phi: map[string]term{}, byToken: map[string][]term{},
	}
	for _, f := range facts {
		switch {
		case f.is("subtree", 4):
			c.ids, c.subtrees[f.args[0].name] = append(c.ids, f.args[0].name), f
		case f.is("terminal", 3):
			c.terminals[f.args[0].name] = f
			for _, token := range f.args[2].args {
				c.byToken[token.name] = append(c.byToken[token.name], f)
			}
		case f.is("phi", 2):
			c.phi[f.args[0].name] = f.args[1]
		case f.is("surfaceform", 4):
			c.tokens = append(c.tokens, f)
		}
	}
	state := map[string]truth{}
	for _, id := range c.ids {
		if err := c.checkAcyclic(id, state); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *cstructure) checkAcyclic(id string, state map[string]truth) error {
	subtree, ok := c.subtrees[id]
	if !ok || state[id] != untried {
		return nil
	}
	state[id] = pending
	for _, part := range subtree.args[2:] {
		if state[part.name] == pending {
			return fault.Errorf(subtree.line, "the c-structure is cyclic: subtree %.30s contains itself", part.name)
		}
		if err := c.checkAcyclic(part.name, state); err != nil {
			return err
		}
	}
	state[id] = holds
	return nil
}

// root is the first subtree that is part of no other, or "".
func (c *cstructure) root() string {
	part := map[string]bool{}
	for _, subtree := range c.subtrees {
		part[subtree.args[2].name], part[subtree.args[3].name] = true, true
	}
	if i := slices.IndexFunc(c.ids, func(id string) bool { return !part[id] }); i >= 0 {
		return c.ids[i]
	}
	return ""
}

func (c *cstructure) daughters(id string) (daughters []string) {
	for subtree, ok := c.subtrees[id]; ok; subtree, ok = c.subtrees[subtree.args[2].name] {
		daughters = append(daughters, subtree.args[3].name)
	}
	slices.Reverse(daughters)
	return daughters
}

// treeBuilder turns a c-structure into phrases over a sentence's words.
type treeBuilder struct {
	*cstructure
	sentence *doc.Sentence
	// words has those of each token.
	words map[string]doc.Range
	built map[string]bool
}

// phrase returns the words under a node, with no label where it is a word's own
// category or a part of a word. The words gain the tags that their categories imply.
func (b *treeBuilder) phrase(id string) *doc.Phrase {
	p := &doc.Phrase{}
	if b.built[id] {
		return p
	}
	b.built[id] = true
	cover := func(r doc.Range) {
		if p.Len() == 0 {
			p.Range = r
		} else if r.Len() > 0 {
			p.Range = doc.Range{First: min(p.First, r.First), End: max(p.End, r.End)}
		}
	}
	if terminal, ok := b.terminals[id]; ok {
		for _, token := range terminal.args[2].args {
			cover(b.words[token.name])
		}
	}
	subtree, ok := b.subtrees[id]
	if !ok {
		return p
	}
	lexical := true
	for _, daughter := range b.daughters(id) {
		child := b.phrase(daughter)
		if inner, ok := b.subtrees[daughter]; ok && !strings.Contains(inner.args[1].name, "_BASE") {
			lexical = false
		}
		// Two nodes may share a token, as a name and its "'s" can.
		if child.Label != "" && child.Len() > 0 && child.First >= p.End {
			p.Children = append(p.Children, child)
		}
		cover(child.Range)
	}
	if label := subtree.args[1].name; !lexical {
		p.Label = label
	} else if p.Len() == 1 && !strings.Contains(label, "_BASE") {
		tag(&b.sentence.Words[p.First], label)
	}
	return p
}

// universalTags are for the categories of the English ParGram grammar that have just one.
var universalTags = map[string]string{
	"N": "NOUN", "V": "VERB", "Vcop": "AUX", "AUX": "AUX", "A": "ADJ", "ADV": "ADV", "D": "DET", "P": "ADP", "C": "SCONJ",
	"CONJ": "CCONJ", "CONJnp": "CCONJ", "PRON": "PRON", "PRONposs": "PRON", "PARTinf": "PART", "TITLE": "PROPN",
}

// tag keeps a tag that the word has from its morphology.
func tag(w *doc.Word, category string) {
	if category, _, _ = strings.Cut(category, "["); w.UPOS == "" {
		w.UPOS = universalTags[category]
	}
}
