package replacement

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/naming"
	"limeric/internal/nn/mlp"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/train/corpus"
	"limeric/model/accurate"
	"limeric/model/fast"
	"limeric/model/large"
)

// keys has texts in which "she" is the subject before it, and "it" is nothing.
func keys(n int) (all []*doc.Document) {
	for i := range n {
		all = append(all, &doc.Document{
			ID: fmt.Sprint("she", i), Text: "Ana rang. She is late.",
			Entities: []doc.Entity{{Mentions: []doc.Mention{{Span: doc.Span{End: 3}}, {Span: doc.Span{Start: 10, End: 13}}}}},
		}, &doc.Document{ID: fmt.Sprint("it", i), Text: "The bridge is old. It carries four lanes."})
	}
	return all
}

func TestTrainingFollowsTheLabelsAndPassesOverWhatTheModelKnows(t *testing.T) {
	m, labels, sections := *modeltest.Fast(t), keys(400), modelfile.Sections{}
	manifest, err := m.Manifest()
	if err != nil {
		t.Fatal(err)
	}
	labels[0].ID = manifest.ResolverData[0].Documents[0]
	job := Job{Model: &m, Words: 1e6, Dev: keys(20), Say: t.Logf, Labels: func(yield func(*doc.Document, error) bool) {
		for _, d := range labels {
			if !yield(d, nil) {
				return
			}
		}
	}}
	if err := job.Train(t.Context(), sections); err != nil {
		t.Fatal(err)
	}
	r, ids := &modelfile.Reader{Sections: sections}, []string{}
	m.Replacements = mlp.Open(r, pipeline.ReplacementsPrefix)
	if r.JSON(DocumentsSection, &ids); r.Err != nil || len(ids) != len(labels)-1 || slices.Contains(ids, labels[0].ID) {
		t.Fatalf("%d documents are recorded (%v)", len(ids), r.Err)
	}
	scores, err := Measure(t.Context(), &m, keys(1), []float64{0, 0.5}, 1)
	if err != nil || scores[0].Precision() != 50 || scores[1].Precision() != 100 || scores[1].Coverage() != 100 {
		t.Errorf("got %+v, %v", scores, err)
	}

	if job.Skip = 1e6; job.Train(t.Context(), sections) == nil {
		t.Error("a classifier was trained on no labels")
	}
}

func TestBuiltInModelsHaveAClassifierThatSawNoDevOrTestDocument(t *testing.T) {
	var ids []string
	for _, file := range [][]byte{fast.Bytes(), accurate.Bytes(), large.Trained()} {
		sections, err := modelfile.Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		_, own, err := (&Job{From: sections}).start()
		if err != nil {
			t.Fatalf("run internal/cmd/trainrewrite: %v", err)
		}
		ids = append(ids, own...)
	}
	for _, split := range []corpus.Split{corpus.Dev, corpus.Test} {
		docs, err := corpus.Folder(corpustest.Path(t)).OntoGUMText(split)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range docs {
			if slices.Contains(ids, d.ID) {
				t.Errorf("%s is in %s", d.ID, split)
			}
		}
	}
}

func TestFastOnDev(t *testing.T) {
	dev, err := corpus.Folder(corpustest.Path(t)).OntoGUMText(corpus.Dev)
	if err != nil {
		t.Fatal(err)
	}
	scores, err := Measure(t.Context(), modeltest.Fast(t), dev, []float64{rewrite.DefaultConfidence, 0}, 0)
	if err != nil {
		t.Fatal(err)
	}
	if p, c, e := scores[0].Precision(), scores[0].Coverage(), scores[1].CalibrationError(); p < 90 || c < 33 || e > 5 {
		t.Errorf("precision %.1f, coverage %.1f and calibration error %.1f: the bounds are 90, 33 and 5", p, c, e)
	}
}

func TestFastOnShortTexts(t *testing.T) {
	file, err := os.ReadFile("../../../testdata/replacements.txt")
	if err != nil {
		t.Fatal(err)
	}
	m, marks, verdicts := modeltest.Fast(t), 0, map[naming.Verdict][]string{}
	for _, c := range naming.ParseCases(string(file)) {
		d, trace := &doc.Document{Text: c.Text, Context: c.Context}, new(rewrite.Trace)
		if err := m.Resolve(t.Context(), d, pipeline.Options{KeepLayers: true, Observe: trace.Observe}); err != nil {
			t.Fatal(err)
		}
		opts := rewrite.Options{MinConfidence: rewrite.DefaultConfidence, Trace: trace, Classifier: m.Replacements}
		replacements := map[int]string{}
		for _, e := range rewrite.Document(d, m.Annotator, opts).Edits {
			replacements[e.Start] = e.Replacement
		}
		for _, mark := range c.Marks {
			verdict := mark.Judge(replacements[mark.Start])
			marks, verdicts[verdict] = marks+1, append(verdicts[verdict], c.Line)
		}
	}
	if right, wrong := len(verdicts[naming.Right]), verdicts[naming.Wrong]; 4*right < 3*marks || 20*len(wrong) > marks {
		t.Errorf("%d of %d are right, and these are wrong:\n%s", right, marks, strings.Join(wrong, "\n"))
	}
}
