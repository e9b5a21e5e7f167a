package pairstudy

import (
	"testing"

	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
)

func TestTestDocumentsWithoutLinksAreRefused(t *testing.T) {
	const text = "Ana left. She ran."
	ana, she := doc.Mention{Span: doc.Span{Start: 0, End: 3}}, doc.Mention{Span: doc.Span{Start: 10, End: 13}}
	s := Study{
		Base: modeltest.Fast(t).Base, Steps: 1, Progress: func(string) {},
		Train: []*doc.Document{{Text: text, Entities: []doc.Entity{{Mentions: []doc.Mention{ana, she}}}}},
		Test:  []*doc.Document{{Text: text, Entities: []doc.Entity{{Mentions: []doc.Mention{ana}}}}},
	}
	const want = "nothing to score: no test document has an entity with two mentions"
	if _, err := s.Run(t.Context()); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
