package mention_test

import (
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
)

func TestANicknameDoesNotCutAName(t *testing.T) {
	for _, name := range []string{`Edward "Ned" Hale`, `Edward “Ned” Hale`} {
		text := "We met " + name + " today."
		span := doc.Span{Start: strings.Index(text, name), End: strings.Index(text, " today")}
		q := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{}, span)
		if m := q.Mentions[0]; m.NameSpan != span || len(m.NameWords) != 3 {
			t.Errorf("%s has the name %q", name, q.Slice(m.NameSpan))
		}
	}
}
