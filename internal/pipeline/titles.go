package pipeline

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// titleBreaks keeps the titles of a text from the encoder's view of what is below them, so
// that a text reads the same with a title as without.
type titleBreaks struct {
	off        bool
	titles     mention.Titles
	belowTitle bool
}

// before reports whether the next passage is read as if it began the document. A title with a
// pronoun is not: it is likelier a line of a chat or a note, which needs the line above.
func (b *titleBreaks) before(passage []*doc.Sentence) bool {
	if b.off || len(passage) == 0 {
		return false
	}
	below := b.belowTitle
	b.belowTitle = b.titles.Next(passage)
	return below && (!b.belowTitle || !slices.ContainsFunc(passage[0].Words, isThirdPerson))
}

func isThirdPerson(w doc.Word) bool { return english.NominativeOf(w.Form).Third() }
