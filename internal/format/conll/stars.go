package conll

import (
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// starred is a labelled pair of brackets around stars.
type starred struct {
	doc.Range
	label string
	// parent is the index of the pair around it, or outermost.
	parent   int
	children int
}

const outermost = -1

// starReader reads the columns of trees, names and arguments.
type starReader struct{ pairs []starred }

// read takes cells such as "(S(NP*)", and lists each pair before those inside it.
// The list is valid until the next call.
func (r *starReader) read(rows []row, col int, what string) ([]starred, error) {
	r.pairs = r.pairs[:0]
	open, depth := outermost, 0
	for i := range rows {
		cell := rows[i].value(col)
		if cell == "" || cell == "*" {
			continue
		}
		rest := cell
		for rest != "" && rest[0] == '(' {
			end := 1
			for end < len(rest) && rest[end] != '(' && rest[end] != '*' && rest[end] != ')' {
				end++
			}
			if open != outermost {
				r.pairs[open].children++
			}
			r.pairs = append(r.pairs, starred{Range: doc.Range{First: i}, label: rest[1:end], parent: open})
			open, rest = len(r.pairs)-1, rest[end:]
			depth++
			if err := fault.Within(limit.Nesting, depth, rows[i].line); err != nil {
				return nil, err
			}
		}
		if rest = strings.TrimPrefix(rest, "*"); strings.TrimLeft(rest, ")") != "" {
			return nil, fault.Errorf(rows[i].line, "%q in the %s column is not brackets around a star", cell, what)
		}
		for range len(rest) {
			if open == outermost {
				return nil, fault.Errorf(rows[i].line,
					"unbalanced brackets in the %s column: %q closes more than is open", what, cell)
			}
			r.pairs[open].End, open = i+1, r.pairs[open].parent
			depth--
		}
	}
	if open != outermost {
		p := r.pairs[open]
		return nil, fault.Errorf(rows[p.First].line, "unbalanced brackets in the %s column: (%s opens here and never closes",
			what, p.label)
	}
	return r.pairs, nil
}

// buildTree makes the phrases of pairs that all lie inside the first. A tree is
// two allocations, since one for each phrase took most of the time of reading.
func buildTree(pairs []starred) *doc.Phrase {
	phrases, links := make([]doc.Phrase, len(pairs)), make([]*doc.Phrase, len(pairs)-1)
	for i, p := range pairs {
		phrases[i].Range, phrases[i].Label = p.Range, p.label
		if p.children > 0 {
			phrases[i].Children, links = links[:0:p.children], links[p.children:]
		}
		if p.parent != outermost {
			phrases[p.parent].Children = append(phrases[p.parent].Children, &phrases[i])
		}
	}
	return &phrases[0]
}
