package syntax

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// tree reads a place off the configurations of a phrase-structure tree. It ignores
// function tags such as -SBJ, which few parsers give.
type tree struct {
	root  *doc.Phrase
	words []doc.Word
}

// category takes the capitals that a label starts with: "NP-SBJ" and XLE's "NPadj" are both NP.
func category(p *doc.Phrase) Label {
	name := p.Label
	if end := strings.IndexFunc(name, func(r rune) bool { return r < 'A' || r > 'Z' }); end >= 0 {
		name = name[:end]
	}
	switch name {
	case "ROOT", "TOP":
		return None
	case "NML", "NX":
		return nounPhrase
	case "CP":
		return subordinateClause
	case "AP":
		return adjectivePhrase
	}
	if i := slices.Index(labels[Functions:], name); i >= 0 {
		return Functions + Label(i)
	}
	return Other
}

func (t tree) Locate(words doc.Range, head int) Place {
	own, above := t.find(words, head)
	p := Place{Known: true, Function: t.function(own, above), words: own}
	for i, node := range above {
		// A chain of one category over the same words is one step.
		if c := category(node); c != None && (i == 0 || c != category(above[i-1]) || node.Range != above[i-1].Range) {
			p.step(c)
		}
	}
	for _, node := range slices.Backward(above) {
		if node.Range != own {
			p.domain = node.Range
			break
		}
	}
	return p
}

// find returns the words of the largest noun phrase around head that lies within
// words, and the nodes above it from the root down. Where the tree has none, they
// are those of the noun phrase that head ends, or else of head alone.
func (t tree) find(words doc.Range, head int) (own doc.Range, above []*doc.Phrase) {
	for node := t.root; ; {
		nominal := category(node) == nounPhrase
		if nominal && words.First <= node.First && node.End <= words.End {
			return node.Range, above
		}
		i := slices.IndexFunc(node.Children, func(c *doc.Phrase) bool { return c.Has(head) })
		if i < 0 && nominal && node.End == head+1 && !t.coordination(node) {
			return node.Range, above
		}
		if above = append(above, node); i < 0 {
			return doc.Range{First: head, End: head + 1}, above
		}
		node = node.Children[i]
	}
}

func (t tree) coordination(p *doc.Phrase) bool {
	for i := p.First + 1; i < p.End-1; i++ {
		if t.words[i].XPOS == "CC" && !slices.ContainsFunc(p.Children, func(c *doc.Phrase) bool { return c.Has(i) }) {
			return true
		}
	}
	return false
}

// function follows [S NP VP] for a subject, [VP NP] for an object and [PP NP] for
// an oblique. A conjunct, and a phrase that a larger one starts with, have that one's.
func (t tree) function(own doc.Range, above []*doc.Phrase) Label {
	if possessive(t.words, own) {
		return Poss
	}
	for _, parent := range slices.Backward(above) {
		switch category(parent) {
		case nounPhrase:
			heads := len(parent.Children) > 0 && parent.Children[0].Range == own && parent.First == own.First
			if !heads && !t.coordination(parent) {
				return Other
			}
			own = parent.Range
		case verbPhrase:
			return Obj
		case prepositionalPhrase:
			return Obl
		case invertedClause, invertedQuestion:
			return Subj
		case clause:
			for _, sister := range parent.Children {
				if c := category(sister); sister.First >= own.End && c == verbPhrase {
					return Subj
				} else if sister.First >= own.End && c == nounPhrase {
					break
				}
			}
			return Other
		default:
			return Other
		}
	}
	return Other
}
