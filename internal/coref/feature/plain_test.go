package feature

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryValueOfTheFastModelHasPlainWords(t *testing.T) {
	set, err := Select(Fast())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range slices.Concat(set.Anaphor, set.Antecedent, set.Pair) {
		if f.plainWords() == nil {
			t.Errorf("%s has no plain words", f.Name)
		}
		said := ""
		for value := range max(f.Values, 2) {
			said += f.Say(uint64(value))
		}
		if said == "" || strings.Contains(said, "%!") {
			t.Errorf("%s says %q", f.Name, said)
		}
	}
}

func TestAmountUndoesCoarse(t *testing.T) {
	for n, want := range map[int]string{
		0: "no word", 1: "1 word", 3: "3 words", 5: "4 to 5 words", 6: "6 to 7 words", 15: "12 to 15 words",
		900: "16 or more words",
	} {
		if got := amount(Coarse(n, 9), 9, "word"); got != want {
			t.Errorf("%d: got %q", n, got)
		}
	}
}
