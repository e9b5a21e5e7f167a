package syntax

import (
	"strings"

	"limeric/internal/doc"
)

// tags takes what stands before a finite verb for a subject, what follows a
// preposition for an oblique, and what follows a verb for an object.
type tags []doc.Word

func (t tags) Locate(words doc.Range, _ int) Place {
	p := Place{Known: true, Function: Other}
	switch before, after := t.neighbour(words.First-1, -1), t.neighbour(words.End, 1); {
	case possessive(t, words):
		p.Function = Poss
	case after == "VBD" || after == "VBZ" || after == "VBP" || after == "MD":
		p.Function = Subj
	case before == "IN" || before == "TO":
		p.Function = Obl
	case strings.HasPrefix(before, "VB") || before == "RP":
		p.Function = Obj
	}
	return p
}

// neighbour is the first tag from i on, in one direction, that is no adverb's.
func (t tags) neighbour(i, step int) string {
	for ; i >= 0 && i < len(t); i += step {
		if t[i].XPOS != "RB" {
			return t[i].XPOS
		}
	}
	return ""
}

func possessive(words []doc.Word, r doc.Range) bool {
	last := words[r.End-1].XPOS
	return last == "PRP$" || last == "POS" || r.End < len(words) && words[r.End].XPOS == "POS"
}
