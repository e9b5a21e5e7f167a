package lfg

import (
	"strconv"
	"strings"

	"limeric/internal/doc"
)

// maxIndent keeps the output for a very deep f-structure in proportion to its size.
const maxIndent = 60

// Format writes an f-structure for people. A matrix is in square brackets with its
// symbols on its first line, and a set is in braces. A shared value is numbered
// where it first occurs, as #1, and later only that number stands for it.
func Format(f *doc.FStructure) string {
	if len(f.Matrices) == 0 {
		return "no parse"
	}
	p := printer{FStructure: f, uses: make([]int, len(f.Matrices)), tags: map[int]string{}}
	p.count(0)
	p.matrix(0, 1)
	return p.String()
}

type printer struct {
	*doc.FStructure
	strings.Builder
	uses []int
	tags map[int]string
}

func (p *printer) count(f int) {
	if p.uses[f]++; p.uses[f] > 1 {
		return
	}
	for _, a := range p.Matrices[f].Attributes {
		if a.Matrix != none {
			p.count(a.Matrix)
		}
	}
	for _, member := range p.Matrices[f].Members {
		p.count(member)
	}
}

func (p *printer) matrix(f, depth int) {
	if tag, ok := p.tags[f]; ok {
		p.WriteString(tag)
		return
	}
	if p.uses[f] > 1 {
		p.tags[f] = "#" + strconv.Itoa(len(p.tags)+1)
		p.WriteString(p.tags[f] + " ")
	}
	m, brackets, line := &p.Matrices[f], "[]", "\n"+strings.Repeat("  ", min(depth, maxIndent))
	if len(m.Members) > 0 {
		brackets = "{}"
	}
	var symbols []string
	if m.Pred != "" {
		symbols = append(symbols, "PRED "+semanticForm(m))
	}
	for _, a := range m.Attributes {
		if a.Matrix == none {
			symbols = append(symbols, a.Name+" "+a.Symbol)
		}
	}
	p.WriteString(brackets[:1] + strings.Join(symbols, ", "))
	for _, a := range m.Attributes {
		if a.Matrix != none {
			p.WriteString(line + a.Name + " ")
			p.matrix(a.Matrix, depth+1)
		}
	}
	for _, member := range m.Members {
		p.WriteString(line)
		p.matrix(member, depth+1)
	}
	p.WriteString(brackets[1:])
}

func semanticForm(m *doc.Matrix) string {
	form := m.Pred
	if len(m.Arguments)+len(m.NonThematic) > 0 {
		form += "<" + strings.Join(m.Arguments, ", ") + ">" + strings.Join(m.NonThematic, ", ")
	}
	return "'" + form + "'"
}
