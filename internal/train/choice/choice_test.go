package choice

import (
	"math"
	"testing"

	"limeric/internal/nn/loglinear"
)

func TestFitFindsTheOddsAndKeepsThemInAFile(t *testing.T) {
	var examples []Example
	for i := range 40 {
		features := []string{"common"}
		if i == 0 {
			features = append(features, "rare")
		}
		examples = append(examples, Example{[][]string{nil, features}, []bool{i%4 == 0, i%4 != 0}, 1, i})
	}
	weights := loglinear.MustParse(string(Recipe{LeastGroups: 2, Epochs: 200}.Fit(examples).File()))
	if p := weights.Probabilities([][]string{nil, {"common"}}); len(weights) != 1 || math.Abs(p[1]-0.75) > 0.01 {
		t.Errorf("the weights %v give %v, and three in four are right", weights, p)
	}
}

func TestCrossValidationHoldsAGroupOut(t *testing.T) {
	examples := []Example{
		{[][]string{nil, {"a"}}, []bool{false, true}, 1, 0}, {[][]string{nil, {"b"}}, []bool{false, true}, 1, 1},
	}
	held := Recipe{Epochs: 10}.CrossValidate(examples, 2)
	if held[0]["a"] != 0 || held[0]["b"] <= 0 || held[1]["b"] != 0 {
		t.Errorf("got %v", held)
	}
}
