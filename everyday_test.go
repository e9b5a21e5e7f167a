package limeric_test

import (
	"os"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/cases"
)

// holds reports whether every mark of a case is resolved as it says.
func holds(t *testing.T, c cases.Case) bool {
	t.Helper()
	var entities []doc.Entity
	for _, found := range resolve(t, c.Text, nil).Entities {
		var e doc.Entity
		for _, m := range found.Mentions {
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: m.StartByte, End: m.EndByte}})
		}
		entities = append(entities, e)
	}
	return c.Holds(entities)
}

func checkShare(t *testing.T, path string, floor float64) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	right, all := 0, 0
	for _, c := range cases.Parse(string(file)) {
		if all++; holds(t, c) {
			right++
		} else {
			t.Log("wrong:", c.Line)
		}
	}
	t.Logf("%d of %d right", right, all)
	if all == 0 || float64(right) < floor*float64(all) {
		t.Errorf("under the floor of %v", floor)
	}
}

func checkShares(t *testing.T, path string, fast, accurate float64) {
	t.Run("fast", func(t *testing.T) { checkShare(t, path, fast) })
	useAccurate(t)
	t.Run("accurate", func(t *testing.T) { checkShare(t, path, accurate) })
}

func TestEverydayTexts(t *testing.T) { checkShares(t, "testdata/everyday.txt", 0.85, 0.88) }

func TestOtherEverydayTexts(t *testing.T) {
	path := os.Getenv("LIMERIC_CASES")
	if path == "" {
		t.Skip("set LIMERIC_CASES to a file of texts that are marked as in testdata/everyday.txt")
	}
	checkShares(t, path, 0.8, 0.88)
}
