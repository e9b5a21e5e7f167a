// Package network finds which characters of a document speak to each other and appear together, and
// writes that graph as GEXF or GraphML.
//
// The graph is directed, with at most one edge from one character to another, which has both counts.
// Gephi would add parallel edges up, and NetworkX refuses to mix directed edges with undirected ones.
package network

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/text/segment"
)

// maxTogether is the most characters of a paragraph that appear together. More are a list,
// whose edges would grow with the square of its length.
const maxTogether = 20

// Characters tells for each entity whether it is a node: whoever speaks or is spoken to, and every
// other single person who has a name or a hint.
func Characters(d *doc.Document) []bool {
	is := make([]bool, len(d.Entities))
	for i, e := range d.Entities {
		is[i] = e.Type == "person" && e.Number != "plural" && IsNamed(&e)
	}
	for _, q := range d.Quotations {
		for _, party := range []*doc.Reference{q.Speaker, q.Addressee} {
			if isReported(party) {
				is[party.Entity] = true
			}
		}
	}
	return is
}

// IsNamed reports whether the text or the caller gives an entity a proper name.
func IsNamed(e *doc.Entity) bool { return len(e.Aliases) > 0 || e.Hint != nil }

func isReported(r *doc.Reference) bool { return r != nil && r.Entity != doc.Unreported }

// Of returns the edges between d's characters, by source and then by target. It is never nil.
func Of(d *doc.Document) []doc.Edge {
	found := map[[2]int]*doc.Edge{}
	edge := func(source, target int) *doc.Edge {
		key := [2]int{source, target}
		if found[key] == nil {
			found[key] = &doc.Edge{Source: source, Target: target}
		}
		return found[key]
	}
	for _, q := range d.Quotations {
		if isReported(q.Speaker) && isReported(q.Addressee) && q.Speaker.Entity != q.Addressee.Entity {
			edge(q.Speaker.Entity, q.Addressee.Entity).Quotations++
		}
	}
	for _, present := range byParagraph(d) {
		if len(present) > maxTogether {
			continue
		}
		for i, a := range present {
			for _, b := range present[:i] {
				edge(a, b).Paragraphs++
				edge(b, a).Paragraphs++
			}
		}
	}
	edges := make([]doc.Edge, 0, len(found))
	for _, e := range found {
		edges = append(edges, *e)
	}
	slices.SortFunc(edges, func(a, b doc.Edge) int { return cmp.Or(a.Source-b.Source, a.Target-b.Target) })
	return edges
}

// byParagraph lists, once each, the characters that each paragraph mentions.
func byParagraph(d *doc.Document) [][]int {
	starts := paragraphStarts(d)
	present := make([][]int, len(starts))
	for i, isCharacter := range Characters(d) {
		if !isCharacter {
			continue
		}
		for _, m := range d.Entities[i].Mentions {
			after, _ := slices.BinarySearch(starts, m.Start+1)
			if p := &present[after-1]; len(*p) == 0 || (*p)[len(*p)-1] != i {
				*p = append(*p, i)
			}
		}
	}
	return present
}

// paragraphStarts heeds markup, which need not have its paragraphs on lines of their own.
func paragraphStarts(d *doc.Document) []int {
	if d.Markup == nil || d.Sentences != nil {
		return segment.ParagraphStarts(d)
	}
	starts := segment.ParagraphStarts(d.Prose())
	for i := 1; i < len(starts); i++ {
		starts[i] = d.Markup.Locate(doc.Span{Start: starts[i], End: starts[i] + 1}).Start
	}
	return starts
}
