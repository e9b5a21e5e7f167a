package distil_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"limeric/internal/format"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/tinymodel"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
)

var texts = []corpus.Text{
	{ID: "a", Text: "Ana met a man.\n\nShe gave a map to him."},
	{ID: "b", Turns: []corpus.Turn{{Speaker: "Ana", Text: "I lost my key."}, {Speaker: "Ben", Text: "I found it."}}},
	{ID: "c", Text: "The dog saw the cat. It ran."},
}

func teacher(t *testing.T) distil.Teacher {
	t.Helper()
	m, err := pipeline.Open(tinymodel.New(t).Whole)
	if err != nil {
		t.Fatal(err)
	}
	return distil.Teacher{Model: m, ShardSize: 2}
}

func TestPassagesHaveWhatResolveReports(t *testing.T) {
	f := distil.Folder(t.TempDir())
	if err := teacher(t).Label(t.Context(), f, texts, 1000); err != nil || f.Shards() != 2 {
		t.Fatalf("%d shards: %v", f.Shards(), err)
	}
	docs, err := corpus.Read(format.ReadOptions{}, f.Documents(0))
	passages, other := f.Passages(0)
	if err != nil || other != nil || len(docs) != 2 || len(passages) != 2 || len(docs[1].Turns) != 2 {
		t.Fatal(docs, passages, err, other)
	}
	for i, p := range passages {
		var got, want []string
		for _, s := range p.Sentences {
			if len(s.Vectors) != len(s.Words)*distil.Width ||
				!slices.ContainsFunc(s.Vectors, func(v int8) bool { return v != 0 }) {
				t.Errorf("%s: %d words have the vectors %v", p.ID, len(s.Words), s.Vectors)
			}
			for _, m := range s.Mentions {
				if m.Entity != distil.NoEntity && m.Has(m.Anchor) {
					got = append(got, string(rune('A'+m.Entity))+docs[i].Text[s.Words[m.First].Start:s.Words[m.End-1].End])
				}
			}
		}
		for entity, e := range docs[i].Entities {
			for _, m := range e.Mentions {
				want = append(want, string(rune('A'+entity))+docs[i].Slice(m.Span))
			}
		}
		slices.Sort(got)
		if slices.Sort(want); want == nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", p.ID, got, want)
		}
	}
}

func TestLabellingGoesOnWhereItStopped(t *testing.T) {
	whole, parts, large := distil.Folder(t.TempDir()), distil.Folder(t.TempDir()), teacher(t)
	var reported []int
	large.Report = func(shards, _ int) { reported = append(reported, shards) }
	for _, run := range []struct {
		folder distil.Folder
		words  int
	}{{parts, 1}, {parts, 1000}, {whole, 1000}} {
		if err := large.Label(t.Context(), run.folder, texts, run.words); err != nil {
			t.Fatal(err)
		}
	}
	a, _ := os.ReadFile(string(whole) + "/0001.gob")
	b, _ := os.ReadFile(string(parts) + "/0001.gob")
	if a == nil || !bytes.Equal(a, b) || !slices.Equal(reported, []int{1, 2, 1, 2}) {
		t.Errorf("the shards %v were written, and the last two have %d and %d bytes", reported, len(a), len(b))
	}
}

func TestATeacherNeedsAnEncoder(t *testing.T) {
	if (distil.Teacher{Model: modeltest.Fast(t)}).Label(t.Context(), distil.Folder(t.TempDir()), texts, 1) == nil {
		t.Error("no error")
	}
}
