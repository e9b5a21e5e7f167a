package model_test

import (
	"slices"
	"testing"

	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/train/corpus"
	"limeric/model/accurate"
	"limeric/model/fast"
	"limeric/model/large"
)

func TestTrainedOnNoDevOrTestDocument(t *testing.T) {
	data, splitOf := corpus.Folder(corpustest.Path(t)), map[string]corpus.Split{}
	for _, public := range append(slices.Clone(corpus.All), corpus.Public{Name: "EWT", Split: corpus.Folder.EWT}) {
		for _, split := range []corpus.Split{corpus.Train, corpus.Dev, corpus.Test} {
			docs, err := public.Split(data, split)
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range docs {
				splitOf[d.ID] = split
			}
		}
	}
	texts, err := data.Unlabelled()
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		splitOf[text.ID] = corpus.Train
	}
	for _, file := range [][]byte{fast.Bytes(), accurate.Bytes(), large.Trained()} {
		m, err := pipeline.ReadManifest(file)
		if err != nil {
			t.Fatal(err)
		}
		if len(m.AnnotatorData) == 0 || len(m.ResolverData) == 0 {
			t.Errorf("%s does not say what it was trained on", m.Preset)
		}
		for _, c := range slices.Concat(m.AnnotatorData, m.ResolverData) {
			for _, id := range c.Documents {
				if splitOf[id] != corpus.Train {
					t.Errorf("%s was trained on %s of %s, whose split is %q", m.Preset, id, c.Name, splitOf[id])
				}
			}
		}
	}
}
