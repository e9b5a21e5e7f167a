package conll

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
)

// corefCell is the entities whose mentions are, open on, and close on one word.
type corefCell struct{ whole, opening, closing []string }

// parse reads a cell such as "(1|(2)|3)", and reports whether it is one. The bars
// are optional.
func (c *corefCell) parse(cell string) bool {
	c.whole, c.opening, c.closing = c.whole[:0], c.opening[:0], c.closing[:0]
	if cell == "-" || cell == "_" || cell == "*" {
		return true
	}
	for rest := cell; rest != ""; rest = strings.TrimPrefix(rest, "|") {
		var opens, closes bool
		rest, opens = strings.CutPrefix(rest, "(")
		end := strings.IndexAny(rest, "()|")
		if end < 0 {
			end = len(rest)
		}
		id := rest[:end]
		rest, closes = strings.CutPrefix(rest[end:], ")")
		switch {
		case id == "" || strings.Contains(id, "*") || !opens && !closes:
			return false
		case opens && closes:
			c.whole = append(c.whole, id)
		case opens:
			c.opening = append(c.opening, id)
		default:
			c.closing = append(c.closing, id)
		}
	}
	return true
}

// entityReader follows the last column through a document.
type entityReader struct {
	chains chain.Chains
	// open holds a stack for each entity.
	open  map[string][]opening
	depth int
	cell  corefCell
}

type opening struct {
	id          string
	start, line int
}

// read takes the row of the word at span. As the reference scorer does, it takes
// opening brackets before closing ones, however they are written.
func (er *entityReader) read(r *row, span doc.Span) error {
	if !er.cell.parse(r.coref) {
		return fault.Errorf(r.line, `the last column holds %q, which is not coreference such as "(1", "1)" or "-"`, r.coref)
	}
	if err := fault.Within(limit.Nesting, er.depth+len(er.cell.opening), r.line); err != nil {
		return err
	}
	er.depth += len(er.cell.opening) - len(er.cell.closing)
	for _, id := range er.cell.whole {
		er.chains.Add(id, "", doc.Mention{Span: span})
	}
	for _, id := range er.cell.opening {
		er.chains.Entity(id)
		er.open[id] = append(er.open[id], opening{id, span.Start, r.line})
	}
	for _, id := range er.cell.closing {
		stack := er.open[id]
		if len(stack) == 0 {
			return fault.Errorf(r.line, "unbalanced brackets: a mention of entity %s closes, but none is open", id)
		}
		er.chains.Add(id, "", doc.Mention{Span: doc.Span{Start: stack[len(stack)-1].start, End: span.End}})
		er.open[id] = stack[:len(stack)-1]
	}
	return nil
}

// entities fails at the earliest mention that the document leaves open.
func (er *entityReader) entities() ([]doc.Entity, error) {
	var left []opening
	for _, stack := range er.open {
		left = append(left, stack...)
	}
	if len(left) > 0 {
		o := slices.MinFunc(left, func(a, b opening) int { return cmp.Or(a.line-b.line, strings.Compare(a.id, b.id)) })
		return nil, fault.Errorf(o.line, "unbalanced brackets: a mention of entity %s opens here and never ends", o.id)
	}
	return er.chains.Entities(), nil
}
