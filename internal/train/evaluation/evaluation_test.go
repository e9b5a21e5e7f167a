package evaluation_test

import (
	"testing"

	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/traintest"
	"limeric/internal/train/evaluation"
)

func TestAFailedEvaluationDoesNotScoreTheKeyAgainstItself(t *testing.T) {
	tally, err := (evaluation.Evaluation{Scheme: "gum"}).Run(t.Context(), modeltest.Fast(t),
		traintest.Stories("Nadia", "Felix"))
	if err == nil || tally.CoNLL() != 0 {
		t.Errorf("got %.2f and %v", tally.CoNLL(), err)
	}
}
