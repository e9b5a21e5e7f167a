package headword

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// child is a phrase or a word below a phrase.
type child struct {
	label string
	head  int
}

// search takes the first child, from one end, that has one of the labels.
type search struct {
	fromRight bool
	labels    []string
	// byHead also takes a phrase whose head word has one of them as its tag.
	byHead bool
}

func leftmost(labels string) search  { return search{labels: strings.Fields(labels)} }
func rightmost(labels string) search { return search{fromRight: true, labels: strings.Fields(labels)} }

// nominalRules find the head of a noun phrase, and of any phrase that has no
// rules of its own.
type nominalRules []search

var (
	// collinsRules are those of Collins (1999), but the head of "Ana 's" is "Ana".
	collinsRules = nominalRules{
		rightmost("NN NNS NNP NNPS NX NML PRP JJR"),
		leftmost("NP"),
		rightmost("$ ADJP PRN"),
		rightmost("CD"),
		rightmost("JJ JJS RB QP"),
	}
	// berkeleyRules end at the last phrase that a noun heads, and so at the last
	// conjunct or appositive.
	berkeleyRules = append(nominalRules{
		{fromRight: true, labels: strings.Fields("NN NNS NNP NNPS NX POS JJR"), byHead: true},
	}, collinsRules[1:]...)
)

// leadingRules are for the phrases that a verb or a function word heads.
var leadingRules = map[string][]search{
	"VP":   {leftmost("VB VBD VBG VBN VBP VBZ MD"), leftmost("VP")},
	"S":    {leftmost("VP"), leftmost("S SBAR ADJP NP")},
	"SQ":   {leftmost("VB VBD VBP VBZ MD VP")},
	"SINV": {leftmost("VB VBD VBP VBZ MD VP")},
	"SBAR": {leftmost("WHNP WHPP WHADVP WHADJP IN"), leftmost("S")},
	"PP":   {leftmost("IN TO VBG VBN RP")},
}

// enclosing returns the lowest phrase that holds the words r.
func enclosing(p *doc.Phrase, r doc.Range) *doc.Phrase {
	for _, c := range p.Children {
		if c.First <= r.First && r.End <= c.End {
			return enclosing(c, r)
		}
	}
	return p
}

// head returns the head of the words r of phrase p. Where they are less than the
// phrase, the largest phrases among them are taken for a noun phrase's children.
func (nominal nominalRules) head(s *doc.Sentence, p *doc.Phrase, r doc.Range) int {
	rules, ok := leadingRules[category(p)]
	if !ok || p.Range != r {
		rules = nominal
	}
	return choose(s, rules, nominal.childrenIn(s, p, r))
}

// childrenIn lists the largest phrases and words below p that lie within r.
func (nominal nominalRules) childrenIn(s *doc.Sentence, p *doc.Phrase, r doc.Range) (children []child) {
	phrases := p.Children
	for i := max(p.First, r.First); i < min(p.End, r.End); {
		for len(phrases) > 0 && phrases[0].End <= i {
			phrases = phrases[1:]
		}
		if len(phrases) == 0 || phrases[0].First > i {
			children = append(children, child{s.Words[i].XPOS, i})
			i++
			continue
		}
		c := phrases[0]
		if r.First <= c.First && c.End <= r.End {
			children = append(children, child{category(c), nominal.head(s, c, c.Range)})
		} else {
			children = append(children, nominal.childrenIn(s, c, r)...)
		}
		i = c.End
	}
	return children
}

// choose falls back on the last child that is a word of substance.
func choose(s *doc.Sentence, rules []search, children []child) int {
	for _, rule := range rules {
		for i := range children {
			if rule.fromRight {
				i = len(children) - 1 - i
			}
			c := children[i]
			if slices.Contains(rule.labels, c.label) || rule.byHead && slices.Contains(rule.labels, s.Words[c.head].XPOS) {
				return c.head
			}
		}
	}
	for _, c := range slices.Backward(children) {
		if !Trails(s.Words[c.head].Form) {
			return c.head
		}
	}
	return children[len(children)-1].head
}

// category is a label less its function tags: "NP" of "NP-SBJ".
func category(p *doc.Phrase) string {
	name, _, _ := strings.Cut(p.Label, "-")
	return name
}
