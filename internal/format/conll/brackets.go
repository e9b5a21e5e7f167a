package conll

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

// readColumn reads labelled brackets around stars, such as "(S(NP*)", and
// returns the outermost.
func readColumn(rows []row, col int, what string) ([]*doc.Phrase, error) {
	stack := append(make([]*doc.Phrase, 0, 32), new(doc.Phrase))
	for i := range rows {
		cell := rows[i].value(col)
		if cell == "" || cell == "*" {
			continue
		}
		opening := strings.TrimRight(cell, ")")
		closings := len(cell) - len(opening)
		opening = strings.TrimSuffix(opening, "*")
		if opening != "" && opening[0] != '(' || strings.Contains(opening, "*") || strings.Contains(opening, ")") {
			return nil, source.Errorf(rows[i].line, "%q in the %s column is not brackets around a star", cell, what)
		}
		for opening != "" {
			label, _, _ := strings.Cut(opening[1:], "(")
			opening = opening[1+len(label):]
			p := &doc.Phrase{Range: doc.Range{First: i}, Label: label}
			parent := stack[len(stack)-1]
			parent.Children = append(parent.Children, p)
			stack = append(stack, p)
		}
		if closings >= len(stack) {
			return nil, source.Errorf(rows[i].line, "unbalanced brackets in the %s column: %q closes more than is open", what, cell)
		}
		for range closings {
			stack[len(stack)-1].End = i + 1
			stack = stack[:len(stack)-1]
		}
	}
	if p := stack[len(stack)-1]; len(stack) > 1 {
		return nil, source.Errorf(rows[p.First].line, "unbalanced brackets in the %s column: (%s opens here and never closes", what, p.Label)
	}
	return stack[0].Children, nil
}

// flatten lists the phrases and their descendants, each before its children.
func flatten(phrases []*doc.Phrase) []*doc.Phrase {
	var all []*doc.Phrase
	var visit func([]*doc.Phrase)
	visit = func(phrases []*doc.Phrase) {
		for _, p := range phrases {
			all = append(all, p)
			visit(p.Children)
		}
	}
	visit(phrases)
	return all
}

// corefCell is the entities whose mentions are, open on, and close on one word.
type corefCell struct{ whole, opening, closing []string }

// parseCoref reads a cell such as "(1|(2)|3)". The bars are optional.
func parseCoref(cell string) (c corefCell, ok bool) {
	if cell == "-" || cell == "_" || cell == "*" {
		return c, true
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
			return c, false
		case opens && closes:
			c.whole = append(c.whole, id)
		case opens:
			c.opening = append(c.opening, id)
		default:
			c.closing = append(c.closing, id)
		}
	}
	return c, true
}

// allRows numbers the rows through the whole document.
func allRows(table [][]row) iter.Seq2[int, *row] {
	return func(yield func(int, *row) bool) {
		n := 0
		for _, rows := range table {
			for i := range rows {
				if !yield(n, &rows[i]) {
					return
				}
				n++
			}
		}
	}
}

// readEntities reads the last column. As the reference scorer does, it takes a
// word's opening brackets before its closing ones, however they are written.
func readEntities(table [][]row, index words.Index) ([]doc.Entity, error) {
	type opening struct {
		id         string
		word, line int
	}
	var chains source.Chains
	open := map[string][]opening{}
	for i, r := range allRows(table) {
		cell, ok := parseCoref(r.coref)
		if !ok {
			return nil, source.Errorf(r.line, `the last column holds %q, which is not coreference such as "(1", "1)" or "-"`, r.coref)
		}
		for _, id := range cell.whole {
			chains.Add(id, "", doc.Mention{Span: index[i]})
		}
		for _, id := range cell.opening {
			chains.Entity(id)
			open[id] = append(open[id], opening{id, i, r.line})
		}
		for _, id := range cell.closing {
			last := len(open[id]) - 1
			if last < 0 {
				return nil, source.Errorf(r.line, "unbalanced brackets: a mention of entity %s closes, but none is open", id)
			}
			chains.Add(id, "", doc.Mention{Span: index.Span(doc.Range{First: open[id][last].word, End: i + 1})})
			open[id] = open[id][:last]
		}
	}
	var left []opening
	for _, stack := range open {
		left = append(left, stack...)
	}
	if len(left) > 0 {
		o := slices.MinFunc(left, func(a, b opening) int { return cmp.Or(a.line-b.line, strings.Compare(a.id, b.id)) })
		return nil, source.Errorf(o.line, "unbalanced brackets: a mention of entity %s opens here and never ends", o.id)
	}
	return chains.Entities(), nil
}
