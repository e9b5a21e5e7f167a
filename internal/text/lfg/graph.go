package lfg

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// Of returns a parser's f-structure where the sentence has one, and else the conversion of its tree.
func Of(s *doc.Sentence) *doc.FStructure {
	if s.FStructure != nil {
		return s.FStructure
	}
	return Convert(s)
}

// Governable reports whether a function is one that a predicate selects.
func Governable(function string) bool {
	base, _, _ := strings.Cut(function, "-")
	return base == "SUBJ" || base == "OBJ" || base == "OBJ2" || base == "OBL" || base == "COMP" || base == "XCOMP"
}

// overlay reports whether a function only points at a matrix that has another.
func overlay(function string) bool {
	base, _, _ := strings.Cut(function, "-")
	return base == "TOPIC" || base == "FOCUS" || base == "PRON"
}

// Edge leads to a matrix from one that has it as a function, or as a member, where Function is empty.
type Edge struct {
	From     int
	Function string
}

// Graph answers questions about the matrices of an f-structure.
type Graph struct {
	*doc.FStructure
	// depths is each matrix's distance from the root, or -1 where no path leads to it.
	depths []int
	// parents are the edges into each matrix. The first is on its path from the root.
	parents [][]Edge
}

// NewGraph finds the shortest path from the root to each matrix. A discourse
// function such as TOPIC is on a path only where nothing else leads there.
func NewGraph(f *doc.FStructure) *Graph {
	n := len(f.Matrices)
	g := &Graph{f, slices.Repeat([]int{-1}, n), make([][]Edge, n)}
	if n == 0 {
		return g
	}
	g.depths[0] = 0
	queue, first := append(make([]int, 0, n), 0), make([]Edge, n)
	reach := func(to int, e Edge) {
		if g.depths[to] >= 0 {
			g.parents[to] = append(g.parents[to], e)
			return
		}
		first[to] = e
		g.depths[to], g.parents[to], queue = g.depths[e.From]+1, first[to:to+1:to+1], append(queue, to)
	}
	for next, spare := 0, 0; spare < len(queue); {
		if next == len(queue) {
			for _, a := range f.Matrices[queue[spare]].Attributes {
				if a.Matrix != none && g.depths[a.Matrix] < 0 {
					reach(a.Matrix, Edge{queue[spare], a.Name})
				}
			}
			spare++
			continue
		}
		from := queue[next]
		for _, a := range f.Matrices[from].Attributes {
			if a.Matrix != none && !overlay(a.Name) {
				reach(a.Matrix, Edge{from, a.Name})
			}
		}
		for _, member := range f.Matrices[from].Members {
			reach(member, Edge{From: from})
		}
		next++
	}
	return g
}

// Maximal returns the highest matrix that one of the words maps to, or doc.NoMatrix.
// Of equals it takes the head's.
func (g *Graph) Maximal(words doc.Range, head int) int {
	if len(g.Matrices) == 0 {
		return none
	}
	best := none
	consider := func(f int) {
		if f != none && g.depths[f] >= 0 && (best == none || g.depths[f] < g.depths[best]) {
			best = f
		}
	}
	consider(g.Phi[head])
	for _, f := range g.Phi[words.First:words.End] {
		consider(f)
	}
	return best
}

// Parents returns the edges into f. The first is on its path from the root.
func (g *Graph) Parents(f int) []Edge {
	if f == 0 {
		return nil
	}
	return g.parents[f]
}

// Path returns the functions that lead from the root to f. It passes over sets, SPEC,
// and the FIRST and REST that string fragments together.
func (g *Graph) Path(path []string, f int) []string {
	start := len(path)
	for ; f > 0 && g.depths[f] > 0; f = g.parents[f][0].From {
		function := g.parents[f][0].Function
		if function != "" && function != "SPEC" && function != "FIRST" && function != "REST" {
			path = append(path, function)
		}
	}
	slices.Reverse(path[start:])
	return path
}

// owner returns the matrix whose function an edge is: the one that has the set of
// adjuncts or the SPEC, and otherwise the one that it starts from.
func (g *Graph) owner(e Edge) int {
	up := g.Parents(e.From)
	if len(up) > 0 && (up[0].Function == "SPEC" || e.Function == "" && len(g.Matrices[e.From].Attributes) == 0) {
		return up[0].From
	}
	return e.From
}

// contents adds f to a set of matrices, with all that it contains. It does not
// follow an adjunct back up to what that modifies.
func (g *Graph) contents(set Set, f int) {
	if set.Has(f) {
		return
	}
	set.Add(f)
	descend := func(to int) {
		if to != none && !g.above(to, f) {
			g.contents(set, to)
		}
	}
	for _, a := range g.Matrices[f].Attributes {
		descend(a.Matrix)
	}
	for _, member := range g.Matrices[f].Members {
		descend(member)
	}
}

// above reports whether a is on the path from the root to f.
func (g *Graph) above(a, f int) bool {
	for g.depths[f] > max(g.depths[a], 0) {
		f = g.parents[f][0].From
	}
	return f == a
}

// Commanded returns what f f-commands: all that a matrix of which it is a function
// contains, and that is neither in it nor above it. A shared value commands from each of its places.
func (g *Graph) Commanded(f int) Set {
	size := setSize(len(g.Matrices))
	both := make(Set, 2*size)
	commanded, own := both[:size], both[size:]
	g.contents(own, f)
	for _, e := range g.Parents(f) {
		if e.Function != "FIRST" && !g.above(f, e.From) {
			g.contents(commanded, g.owner(e))
		}
	}
	for up := g.Parents(f); len(up) > 0; up = g.Parents(up[0].From) {
		own.Add(up[0].From)
	}
	for i := range commanded {
		commanded[i] &^= own[i]
	}
	return commanded
}
