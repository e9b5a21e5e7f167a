package segment

import (
	"slices"

	"limeric/internal/doc"
)

// maxParagraph is the bytes after which the next sentence starts a paragraph anyway.
const maxParagraph = 3000

// ParagraphStarts returns the byte at which each paragraph of d's text starts. The first is 0.
func ParagraphStarts(d *doc.Document) []int {
	sentences := slices.Values(d.Sentences)
	if d.Sentences == nil {
		sentences = Sentences(d.Text, d.Turns)
	}
	starts, first := []int{0}, true
	for s := range sentences {
		start, last := s.Words[0].Start, starts[len(starts)-1]
		if !first && start > last && (s.NewParagraph || start-last > maxParagraph) {
			starts = append(starts, start)
		}
		first = false
	}
	return starts
}
