package finetune

import (
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/model/accurate"
)

func TestFitMovesAConstantOnlyWhereDevGains(t *testing.T) {
	m, err := pipeline.Open(accurate.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	dev := []dataset{{Corpus: corpus.Corpus{Documents: []*doc.Document{friends()}}}}
	fitted := func() (constants, float64) {
		if err := fit(t.Context(), m, dev, 1, func(string) {}); err != nil {
			t.Fatal(err)
		}
		score, _ := dev[0].score(t.Context(), m, 1)
		return constantsOf(m), score
	}
	before := constantsOf(m)
	if after, score := fitted(); after != before || score != 100 {
		t.Fatalf("a model that was right became %+v, which scores %v", after, score)
	}
	// Raise the bias against linking pronouns until a link is lost.
	for score := 100.0; score == 100; score, _ = dev[0].score(t.Context(), m, 1) {
		before.ShiftBias[mention.Pronoun] += 0.5
		before.set(m)
	}
	if after, score := fitted(); after == before || score != 100 {
		t.Errorf("%+v became %+v, which scores %v", before, after, score)
	}
}
