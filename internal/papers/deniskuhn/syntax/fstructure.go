package syntax

import (
	"strings"

	"limeric/internal/doc"
	"limeric/internal/text/lfg"
)

// functions reads a place off an f-structure.
type functions struct {
	*lfg.Graph
	words []doc.Word
	path  []string
}

// functionOf merges ParGram's finer functions, so that a model trained on
// converted trees also reads XLE's output.
func functionOf(name string) Label {
	if name == "OBJ-TH" || name == "OBJ2" {
		return ObjTheta
	}
	switch base, _, _ := strings.Cut(name, "-"); base {
	case "SUBJ":
		return Subj
	case "OBJ":
		return Obj
	case "OBL":
		return Obl
	case "COMP":
		return Comp
	case "XCOMP":
		return XComp
	case "POSS":
		return Poss
	case "ADJUNCT", "APP":
		return Adjunct
	case "MOD", "NAME":
		return Mod
	}
	return Other
}

func (a *functions) Locate(words doc.Range, head int) Place {
	// A mark at the phrase's edge may belong to the clause.
	for words.First < head && a.words[words.First].UPOS == "PUNCT" {
		words.First++
	}
	for words.End > head+1 && a.words[words.End-1].UPOS == "PUNCT" {
		words.End--
	}
	f := a.Maximal(words, head)
	if f == doc.NoMatrix {
		return Place{}
	}
	p := Place{Known: true, matrix: f, commanded: a.Commanded(f), predicates: lfg.NewSet(len(a.Matrices))}
	a.path = a.Path(a.path[:0], f)
	for _, function := range a.path {
		p.step(functionOf(function))
	}
	p.Function = p.Path[0]
	// A conjunct has the function of its coordination, and a preposition's object that of its phrase.
	whole := a.whole(f)
	if up := a.Parents(whole); len(up) > 0 && up[0].Function == "OBJ" && a.Matrices[up[0].From].Symbol("PTYPE") != "" {
		p.Function, whole = p.Path[1], a.whole(up[0].From)
	}
	governors := 0
	for _, e := range a.Parents(whole) {
		if lfg.Governable(e.Function) {
			p.predicates.Add(e.From)
			governors++
		}
	}
	p.Shared = governors > 1
	return p
}

// whole returns the outermost set that f is a member of, or f.
func (a *functions) whole(f int) int {
	for up := a.Parents(f); len(up) > 0 && up[0].Function == ""; up = a.Parents(f) {
		f = up[0].From
	}
	return f
}
