package segment

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
)

func TestParagraphStarts(t *testing.T) {
	long := strings.Repeat("It rained. ", maxParagraph/11+2)
	for text, want := range map[string][]int{"": {0}, "\n\nOne. Two.\n\nThree.": {0, 13}, long: {0, len(long) - 11}} {
		if got := ParagraphStarts(&doc.Document{Text: text}); !slices.Equal(got, want) {
			t.Errorf("%.30q: got %v, want %v", text, got, want)
		}
	}
}
