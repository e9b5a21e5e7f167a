package words

import (
	"slices"

	"limeric/internal/doc"
)

// Nester finds the mentions of one entity that brackets can hold. Since a
// closing bracket ends the entity's latest mention, two of them must not cross.
type Nester struct {
	// Touch lets a mention open on the word on which another closes.
	Touch bool
	open  []doc.Range
}

// Admit reports whether r nests with the ranges before it in reading order.
func (n *Nester) Admit(r doc.Range, lose Lose) bool {
	for i, outer := range slices.Backward(n.open) {
		if outer.End <= r.First || n.Touch && outer.End == r.First+1 {
			n.open = n.open[:i]
			continue
		}
		if outer.End < r.End {
			lose("mentions that cross another of their entity")
			return false
		}
		break
	}
	n.open = append(n.open, r)
	return true
}

// Bracket is a range with what to write after "(" and before ")".
type Bracket struct {
	doc.Range
	Open, Close string
}

// Cell is the brackets of one word: those that open on it, outermost first, those
// that hold only it, and those that close on it, innermost first.
type Cell struct{ Opening, Whole, Closing []string }

// Cells spreads brackets over n words.
func Cells(brackets []Bracket, n int) []Cell {
	brackets = slices.Clone(brackets)
	slices.SortStableFunc(brackets, func(a, b Bracket) int { return Compare(a.Range, b.Range) })
	cells := make([]Cell, n)
	for _, b := range brackets {
		if c := &cells[b.First]; b.Len() == 1 {
			c.Whole = append(c.Whole, "("+b.Open+")")
		} else {
			c.Opening = append(c.Opening, "("+b.Open)
		}
	}
	for _, b := range slices.Backward(brackets) {
		if c := &cells[b.End-1]; b.Len() > 1 {
			c.Closing = append(c.Closing, b.Close+")")
		}
	}
	return cells
}

// SameForms reports whether two lists of sentences hold the same words.
func SameForms(a, b []*doc.Sentence) bool {
	return slices.EqualFunc(a, b, func(a, b *doc.Sentence) bool {
		return slices.EqualFunc(a.Words, b.Words, func(a, b doc.Word) bool { return a.Form == b.Form })
	})
}
