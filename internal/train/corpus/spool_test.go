package corpus_test

import (
	"os"
	"reflect"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/train/corpus"
)

func linked(id string, confidence float64) *doc.Document {
	return &doc.Document{
		ID: id, Text: "Ana said she left.", Turns: []doc.Turn{{Span: doc.Span{End: 18}, Speaker: id}},
		Entities: []doc.Entity{{Mentions: []doc.Mention{
			{Span: doc.Span{End: 3}}, {Span: doc.Span{Start: 9, End: 12}, Confidence: confidence},
		}}},
	}
}

func TestASpoolGivesBackItsDocumentsAndLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	var s corpus.Spool
	docs := []*doc.Document{linked("a", 0.5), linked("b", 0.75)}
	for _, d := range docs {
		if err := s.Add(d, []int8{1, 2}); err != nil {
			t.Fatal(err)
		}
	}
	for _, i := range []int{1, 0} {
		if got, vectors, err := s.Read(&s.Entries[i]); err != nil || len(vectors) != 2 || !reflect.DeepEqual(got, docs[i]) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	err := s.Close()
	if left, _ := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("%v is left: %v", left, err)
	}
}

func TestConfidencesTellWhatAModelLabelled(t *testing.T) {
	unlinked := &doc.Document{Text: "Rain fell."}
	if !corpus.ModelLabelled(linked("a", 0.5), false) || corpus.ModelLabelled(linked("a", 0), true) ||
		!corpus.ModelLabelled(unlinked, true) || corpus.ModelLabelled(unlinked, false) {
		t.Error("wrong")
	}
}
