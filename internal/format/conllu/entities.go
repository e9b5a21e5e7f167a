package conllu

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
)

// defaultLayout is CorefUD's. We write it, and assume it where a file names none.
const defaultLayout = "eid-etype-head-other"

// node is a word or an empty node: what brackets enclose and heads count.
type node struct {
	doc.Span
	empty *doc.EmptyNode
}

// bracket is one step of an Entity attribute: "(e1-person", "e1)" or "(e1-person)".
type bracket struct {
	body          string
	opens, closes bool
}

// piece is a mention, or one part of a discontinuous one.
type piece struct {
	// label is "e1", or "e1[2/3]" for the second part of three.
	label  string
	fields []string
	line   int
	nodes  doc.Range
}

// entityReader follows the brackets through a document.
type entityReader struct {
	// The fields' places in a bracket, or -1.
	idField, typeField, headField int

	nodes []node
	// open holds a stack for each label, and unfinished one for each entity's
	// discontinuous mentions that await a part.
	open       map[string][]piece
	unfinished map[string][][]piece
	depth      int
	chains     chain.Chains
}

func readEntities(blocks []block, sentences []*doc.Sentence, layout string) ([]doc.Entity, error) {
	fields := strings.Split(layout, "-")
	field := func(names ...string) int {
		return slices.IndexFunc(fields, func(f string) bool { return slices.Contains(names, f) })
	}
	er := entityReader{
		idField: max(field("eid", "GRP"), 0), typeField: field("etype", "entity"), headField: field("head"),
		open: map[string][]piece{}, unfinished: map[string][][]piece{},
	}
	for i, b := range blocks {
		words := sentences[i].Words
		at := words[0].Start
		for j := range b.rows {
			r := &b.rows[j]
			switch r.kind {
			case tokenRow:
				if r.misc("Entity") != "" {
					return nil, fault.Errorf(r.line, "Entity belongs on the words of a multiword token, not on the token")
				}
				continue
			case wordRow:
				er.nodes = append(er.nodes, node{Span: words[0].Span})
				at, words = words[0].End, words[1:]
			case emptyRow:
				empty := &doc.EmptyNode{Sentence: i, ID: r.cols[colID]}
				if deps := r.value(colDeps); deps != "" {
					empty.Deps = strings.Split(deps, "|")
				}
				er.nodes = append(er.nodes, node{doc.Span{Start: at, End: at}, empty})
			}
			if err := er.read(r); err != nil {
				return nil, err
			}
		}
	}
	if err := er.checkClosed(); err != nil {
		return nil, err
	}
	return er.chains.Entities(), nil
}

// read takes the brackets on the newest node.
func (er *entityReader) read(r *row) error {
	for rest := r.misc("Entity"); rest != ""; {
		var b bracket
		if b, rest = nextBracket(rest); b.body == "" || !b.opens && !b.closes {
			return fault.Errorf(r.line, "Entity=%s is not a sequence of brackets", r.misc("Entity"))
		}
		label := b.body
		if b.opens {
			p := piece{fields: strings.Split(b.body, "-"), line: r.line, nodes: doc.Range{First: len(er.nodes) - 1}}
			if p.label = p.field(er.idField); p.label == "" {
				return fault.Errorf(r.line, "the bracket (%s names no entity", b.body)
			}
			label = p.label
			er.open[label] = append(er.open[label], p)
			er.depth++
			if err := fault.Within(limit.Nesting, er.depth, r.line); err != nil {
				return err
			}
			id, _, _ := strings.Cut(label, "[")
			if e := er.chains.Entity(id); e.Type == "" {
				e.Type = unescapeField(p.field(er.typeField))
			}
		} else if fields := strings.Split(label, "-"); er.idField < len(fields) {
			label = fields[er.idField]
		}
		if b.closes {
			if err := er.close(label, r.line); err != nil {
				return err
			}
		}
	}
	return nil
}

func nextBracket(s string) (b bracket, rest string) {
	s, b.opens = strings.CutPrefix(s, "(")
	end := strings.IndexAny(s, "()")
	if end < 0 {
		end = len(s)
	}
	b.body = s[:end]
	rest, b.closes = strings.CutPrefix(s[end:], ")")
	return b, rest
}

func (p *piece) field(i int) string {
	if i < 0 || i >= len(p.fields) || p.fields[i] == "_" {
		return ""
	}
	return p.fields[i]
}

func unescapeField(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return strings.ToValidUTF8(plain, "")
	}
	return s
}

func (er *entityReader) close(label string, line int) error {
	stack := er.open[label]
	if len(stack) == 0 {
		return fault.Errorf(line, "unbalanced brackets: a mention of entity %s closes, but none is open", label)
	}
	p := stack[len(stack)-1]
	er.open[label] = stack[:len(stack)-1]
	er.depth--
	p.nodes.End = len(er.nodes)

	id, position, discontinuous := strings.Cut(label, "[")
	if !discontinuous {
		return er.add(id, []piece{p})
	}
	var part, parts int
	if _, err := fmt.Sscanf(position, "%d/%d]", &part, &parts); err != nil || part < 1 || part > parts {
		return fault.Errorf(p.line, "%s is not a part of a mention, as %s[1/2] is", label, id)
	}
	waiting := er.unfinished[id]
	if part == 1 {
		waiting = append(waiting, nil)
	}
	i := len(waiting) - 1
	for i >= 0 && len(waiting[i]) != part-1 {
		i--
	}
	if i < 0 {
		return fault.Errorf(p.line, "%s comes without the part before it", label)
	}
	waiting[i] = append(waiting[i], p)
	if part < parts {
		er.unfinished[id] = waiting
		return nil
	}
	pieces := waiting[i]
	er.unfinished[id] = slices.Delete(waiting, i, i+1)
	return er.add(id, pieces)
}

// add makes a mention of its pieces.
func (er *entityReader) add(id string, pieces []piece) error {
	slices.SortFunc(pieces, func(a, b piece) int { return a.nodes.First - b.nodes.First })
	var (
		m     doc.Mention
		parts []doc.Span
		head  string
	)
	for _, p := range pieces {
		if s := spanOf(er.nodes[p.nodes.First:p.nodes.End]); s.Len() > 0 {
			parts = append(parts, s)
		}
		for _, n := range er.nodes[p.nodes.First:p.nodes.End] {
			if n.empty != nil {
				m.Empty = append(m.Empty, n.empty)
			}
		}
		head = cmp.Or(head, p.field(er.headField))
	}
	if len(parts) == 0 {
		first := er.nodes[pieces[0].nodes.First]
		m.Span, m.Zero = first.Span, first.empty
	} else {
		m.Span = doc.Span{Start: parts[0].Start, End: parts[len(parts)-1].End}
	}
	if len(parts) > 1 {
		m.Parts = parts
	}
	if head != "" {
		n, ok := er.nth(pieces, head)
		if !ok {
			return fault.Errorf(pieces[0].line, "the head %q is not the number of a word in this mention of entity %s", head, id)
		}
		if m.Zero = n.empty; m.Zero == nil {
			m.Head = n.Span
		}
	}
	er.chains.Add(id, "", m)
	return nil
}

// nth finds a mention's node by its number, which counts from 1.
func (er *entityReader) nth(pieces []piece, number string) (node, bool) {
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 {
		return node{}, false
	}
	for _, p := range pieces {
		if n <= p.nodes.Len() {
			return er.nodes[p.nodes.First+n-1], true
		}
		n -= p.nodes.Len()
	}
	return node{}, false
}

// spanOf covers the words among nodes, and is empty where there are none.
func spanOf(nodes []node) doc.Span {
	for len(nodes) > 0 && nodes[0].empty != nil {
		nodes = nodes[1:]
	}
	for len(nodes) > 0 && nodes[len(nodes)-1].empty != nil {
		nodes = nodes[:len(nodes)-1]
	}
	if len(nodes) == 0 {
		return doc.Span{}
	}
	return doc.Span{Start: nodes[0].Start, End: nodes[len(nodes)-1].End}
}

// checkClosed reports the earliest mention that the document leaves open.
func (er *entityReader) checkClosed() error {
	var left []piece
	for _, stack := range er.open {
		left = append(left, stack...)
	}
	for _, waiting := range er.unfinished {
		left = append(left, slices.Concat(waiting...)...)
	}
	if len(left) == 0 {
		return nil
	}
	p := slices.MinFunc(left, func(a, b piece) int { return cmp.Or(a.line-b.line, strings.Compare(a.label, b.label)) })
	return fault.Errorf(p.line, "unbalanced brackets: a mention of entity %s opens here and never ends", p.label)
}
