package model_test

import (
	"reflect"
	"slices"
	"testing"

	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/train/corpus"
	"limeric/model/accurate"
)

func TestAccurateChoosesSpeakersAsFastDoes(t *testing.T) {
	m, err := pipeline.Open(accurate.Bytes())
	if err != nil || !reflect.DeepEqual(m.Speakers, modeltest.Fast(t).Speakers) {
		t.Errorf("run internal/cmd/speakers on both files (%v)", err)
	}
}

func TestSpeakersWereLearnedFromTrainingNovelsOutsidePDNC(t *testing.T) {
	novels, err := corpus.Folder(corpustest.Path(t)).Novels(corpus.Train)
	weights, trained := modeltest.Fast(t).Speakers.(*speaker.Weights)
	if err != nil || !trained || len(weights.Documents) == 0 {
		t.Fatalf("the model does not say what speakers were learned from (%v)", err)
	}
	novels = corpus.Without(novels, corpus.InPDNC)
	for _, id := range weights.Documents {
		if !slices.ContainsFunc(novels, func(d *doc.Document) bool { return d.ID == id }) {
			t.Errorf("it was trained on %s", id)
		}
	}
}
