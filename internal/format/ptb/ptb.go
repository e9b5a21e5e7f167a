// Package ptb reads and writes the Penn Treebank's brackets. A file is one
// document, with a tree for each sentence and no coreference.
package ptb

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

const (
	// emptyTag marks a trace or another word that is not in the text.
	emptyTag = "-NONE-"
	// topLabel is for the outermost bracket, which the treebank leaves unlabelled.
	topLabel = "TOP"
)

var (
	token     = source.Pattern(`[()]|[^()\s]+`)
	unslasher = strings.NewReplacer(`\/`, "/", `\*`, "*")
)

// Read reads the trees of f. Labels keep their function tags, as in "NP-SBJ".
// Empty elements are dropped, and so are the phrases that hold nothing else.
func Read(f *source.File) (*doc.Document, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	d := &doc.Document{ID: f.Stem()}
	p := parser{sentence: &doc.Sentence{}}
	for line := range source.Split(text, 1) {
		// The treebank's files open with a notice between rules of stars.
		if len(p.stack) == 0 && strings.HasPrefix(line.Text, "*x*") {
			continue
		}
		for _, t := range token().FindAllString(line.Text, -1) {
			if err := p.take(t, line.Number); err != nil {
				return nil, f.Fail(d.ID, err)
			}
		}
	}
	if len(p.stack) > 0 {
		return nil, f.Fail(d.ID, fault.Errorf(p.stack[0].line, "unbalanced brackets: this tree never closes"))
	}
	d.Sentences = p.sentences
	d.Text = words.Join(d.Sentences)
	return d, nil
}

// node is an open bracket, which proves to be a phrase or a tagged word.
type node struct {
	doc.Phrase
	word string
	// inner tells whether a bracket has opened inside it.
	inner bool
	line  int
}

type parser struct {
	stack     []*node
	sentence  *doc.Sentence
	sentences []*doc.Sentence
}

func (p *parser) take(t string, line int) error {
	if len(p.stack) == 0 && t == ")" {
		return fault.Errorf(line, "unbalanced brackets: one closes here, but none is open")
	}
	if len(p.stack) == 0 && t != "(" {
		return fault.Errorf(line, "%.30q is outside any tree", t)
	}
	top := &node{}
	if len(p.stack) > 0 {
		top = p.stack[len(p.stack)-1]
	}
	switch {
	case t == ")":
		p.close(top)
	case top.word != "":
		return fault.Errorf(line, "unbalanced brackets: (%s %s does not close", top.Label, top.word)
	case t == "(":
		top.inner = true
		n := &node{line: line}
		n.First = len(p.sentence.Words)
		p.stack = append(p.stack, n)
		return fault.Within(limit.Nesting, len(p.stack), line)
	case top.inner:
		return fault.Errorf(line, "the word %.30q has no tag", t)
	case top.Label == "":
		top.Label = t
	default:
		top.word = t
	}
	return nil
}

func (p *parser) close(n *node) {
	p.stack = p.stack[:len(p.stack)-1]
	s := p.sentence
	if n.word != "" && n.Label != emptyTag {
		s.Words = append(s.Words, doc.Word{Form: words.Unescape(unslasher.Replace(n.word)), XPOS: n.Label, Head: doc.Root})
	}
	n.End = len(s.Words)
	switch {
	case n.Len() == 0:
	case len(p.stack) == 0:
		if n.word != "" || n.Label == "" {
			n.Label = topLabel
		}
		s.Tree = &n.Phrase
		p.sentences, p.sentence = append(p.sentences, s), &doc.Sentence{}
	case n.word == "":
		parent := p.stack[len(p.stack)-1]
		parent.Children = append(parent.Children, &n.Phrase)
	}
}

// Encode returns a line for each of d's trees.
func Encode(d *doc.Document) ([]byte, error) {
	var out bytes.Buffer
	for _, s := range d.Sentences {
		if s.Tree == nil {
			return nil, errNoTrees
		}
		writePhrase(&out, s, s.Tree)
		out.WriteByte('\n')
	}
	if d.Sentences == nil && strings.TrimSpace(d.Text) != "" {
		return nil, errNoTrees
	}
	return out.Bytes(), nil
}

var errNoTrees = errors.New("the document has no phrase-structure trees to write")

func writePhrase(out *bytes.Buffer, s *doc.Sentence, p *doc.Phrase) {
	out.WriteString("(" + cmp.Or(p.Label, "X"))
	children := p.Children
	for i := p.First; i < p.End; {
		out.WriteByte(' ')
		if len(children) > 0 && children[0].First == i {
			writePhrase(out, s, children[0])
			i, children = children[0].End, children[1:]
			continue
		}
		w := s.Words[i]
		out.WriteString("(" + words.Escape(cmp.Or(w.XPOS, "XX")) + " " + words.Escape(words.Solid(w.Form)) + ")")
		i++
	}
	out.WriteByte(')')
}
