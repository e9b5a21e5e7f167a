package syntax

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// Derive returns a phrase-structure tree in the style of the Penn Treebank for a
// sentence that has tags and Universal Dependencies. A phrase that a crossing arc
// parts from its head hangs from the nearest ancestor that it touches.
func Derive(s *doc.Sentence) *doc.Phrase {
	n := len(s.Words)
	d := deriver{words: s.Words, dependents: make([][]int, n), yields: make([]doc.Range, n)}
	root := slices.IndexFunc(s.Words, func(w doc.Word) bool { return w.Head == doc.Root })
	for i, w := range s.Words {
		if w.Head != doc.Root {
			d.dependents[w.Head] = append(d.dependents[w.Head], i)
		} else if i != root {
			d.dependents[root] = append(d.dependents[root], i)
		}
	}
	d.untangle(root)
	top := &doc.Phrase{Range: s.All(), Label: "ROOT"}
	if p := d.project(root); p.Label != "" {
		top.Children = []*doc.Phrase{p}
	}
	return top
}

type deriver struct {
	words      []doc.Word
	dependents [][]int
	yields     []doc.Range
}

// untangle keeps the dependents that make an unbroken run with word, and returns the rest.
func (d *deriver) untangle(word int) (lifted []int) {
	all := slices.Clone(d.dependents[word])
	for _, dependent := range d.dependents[word] {
		all = append(all, d.untangle(dependent)...)
	}
	slices.Sort(all)
	yield := doc.Range{First: word, End: word + 1}
	first, _ := slices.BinarySearch(all, word)
	end := first
	for ; first > 0 && d.yields[all[first-1]].End == yield.First; first-- {
		yield.First = d.yields[all[first-1]].First
	}
	for ; end < len(all) && d.yields[all[end]].First == yield.End; end++ {
		yield.End = d.yields[all[end]].End
	}
	d.dependents[word], d.yields[word] = all[first:end], yield
	return slices.Concat(all[:first], all[end:])
}

func (d *deriver) relation(word int) string {
	relation, _, _ := strings.Cut(d.words[word].Deprel, ":")
	return relation
}

func (d *deriver) has(word int, relations ...string) bool {
	return slices.ContainsFunc(d.dependents[word], d.among(relations...))
}

func (d *deriver) among(relations ...string) func(int) bool {
	return func(word int) bool { return slices.Contains(relations, d.relation(word)) }
}

func (d *deriver) verb(word int) bool {
	return strings.HasPrefix(d.words[word].XPOS, "VB") || d.words[word].XPOS == "MD"
}

func (d *deriver) clause(word int) bool { return d.verb(word) || d.has(word, "cop", "nsubj", "csubj") }

// projection is a head's phrase as it grows outwards. Until it has a label it is the bare word.
type projection struct {
	*deriver
	*doc.Phrase
	// left and right are the dependents still outside it, the nearest first.
	left, right []int
}

func never(int) bool  { return false }
func always(int) bool { return true }

// grow takes in the nearest dependents on each side for as long as they pass, under
// a new node. With none it adds the node only if forced.
func (p *projection) grow(label string, forced bool, left, right func(int) bool) {
	node := &doc.Phrase{Range: p.Range, Label: label}
	take := func(dependent int) {
		child := p.project(dependent)
		node.First, node.End = min(node.First, child.First), max(node.End, child.End)
		if child.Label != "" {
			node.Children = append(node.Children, child)
		}
	}
	for ; len(p.left) > 0 && left(p.left[0]); p.left = p.left[1:] {
		take(p.left[0])
	}
	if slices.Reverse(node.Children); p.Label != "" {
		node.Children = append(node.Children, p.Phrase)
	}
	for ; len(p.right) > 0 && right(p.right[0]); p.right = p.right[1:] {
		take(p.right[0])
	}
	if forced || node.Range != p.Range {
		p.Phrase = node
	}
}

// project returns all that a word heads, less the punctuation and conjunction at its
// edges, which hang from the phrase above.
func (d *deriver) project(word int) *doc.Phrase {
	p := projection{deriver: d, Phrase: &doc.Phrase{Range: doc.Range{First: word, End: word + 1}}}
	for _, dependent := range d.dependents[word] {
		switch {
		case len(d.dependents[dependent]) == 0 && d.among("punct", "cc")(dependent):
		case dependent < word:
			p.left = append(p.left, dependent)
		default:
			p.right = append(p.right, dependent)
		}
	}
	slices.Reverse(p.left)
	inline := d.among("det", "amod", "compound", "nummod", "flat", "fixed", "goeswith", "case", "mark", "aux",
		"cop")(word) ||
		d.words[word].XPOS == "PRP$" || d.words[word].Deprel == "nmod:desc"
	if inline && len(p.left)+len(p.right) == 0 {
		return p.Phrase
	}
	if !d.verb(word) {
		p.nonverbal(word)
	}
	if d.clause(word) {
		p.clausal(word)
	}
	p.grow(p.Label, false, always, always)
	return p.Phrase
}

func (p *projection) nonverbal(word int) {
	label := "NP"
	switch w := &p.words[word]; {
	case p.has(word, "det"):
	case w.UPOS == "ADJ":
		label = "ADJP"
	case w.UPOS == "ADV" || w.UPOS == "PART" || w.UPOS == "INTJ":
		label = "ADVP"
	case w.UPOS == "ADP" || w.UPOS == "SCONJ":
		label = "PP"
	}
	outer := p.among("case", "cop", "aux", "nsubj", "csubj", "expl", "mark", "conj", "advcl", "parataxis")
	p.grow(label, true,
		func(i int) bool { return !outer(i) },
		func(i int) bool { return p.among("flat", "fixed", "goeswith")(i) || p.words[i].XPOS == "POS" })
	p.grow(label, false, never, func(i int) bool { return !outer(i) })
	p.grow(label, false, never, func(i int) bool { return p.relation(i) == "conj" && !p.clause(i) && !p.has(i, "case") })
	p.grow("PP", false, p.among("case"), never)
	p.grow(p.Label, false, never, func(i int) bool { return p.relation(i) == "conj" && !p.clause(i) })
}

func (p *projection) clausal(word int) {
	subject := p.among("nsubj", "csubj", "expl")
	// In "Did she go?" and "said Ana" the subject is no sister before the verb phrase.
	inverted := slices.ContainsFunc(p.right, subject) && !slices.ContainsFunc(p.left, subject)
	p.grow("VP", true, p.among("cop"), func(i int) bool {
		return !p.among("conj", "parataxis")(i) && (!inverted || !subject(i))
	})
	for len(p.left) > 0 && p.among("aux", "cop", "advmod")(p.left[0]) &&
		slices.ContainsFunc(p.left, p.among("aux", "cop")) {
		next := p.left[0]
		p.grow("VP", false, func(i int) bool { return i == next }, never)
	}
	p.grow("VP", false, func(i int) bool { return p.words[i].XPOS == "TO" }, never)
	p.grow("VP", false, never, func(i int) bool { return p.relation(i) == "conj" && !p.has(i, "nsubj", "csubj", "expl") })
	if p.among("conj", "amod")(word) && !p.has(word, "nsubj", "csubj", "expl") {
		return
	}
	label, relative := "S", strings.HasSuffix(p.words[word].Deprel, ":relcl")
	if inverted {
		label = "SINV"
	}
	p.grow(label, true,
		func(i int) bool {
			return p.relation(i) != "mark" && (!relative || !strings.HasPrefix(p.words[i].XPOS, "W"))
		},
		func(i int) bool { return p.relation(i) != "conj" })
	p.grow("S", false, never, always)
	p.grow("SBAR", relative || p.relation(word) == "ccomp", always, never)
}
