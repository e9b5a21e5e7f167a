package naming

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
)

func TestAChangedQuestionMayAddOnlyThePersonsWords(t *testing.T) {
	for changed, want := range map[string]bool{"Does Acme sell tea?": true, "Does the old Acme sell tea?": false} {
		if AddsOnly("Do they sell tea?", changed, "Is tea sold by Acme Inc?") != want {
			t.Errorf("%s: want %t", changed, want)
		}
	}
}

func TestReplacedFindsTheWordsInAPronounsPlace(t *testing.T) {
	const question = "Why is it cheap?"
	pronoun := doc.Span{Start: strings.Index(question, "it"), End: strings.Index(question, " cheap")}
	for rewrite, want := range map[string][]string{
		"Why is the green tea cheap in Peru?": {"the green tea"}, "Why is it cheap in Peru?": nil,
	} {
		if got, known := Replaced(question, rewrite, pronoun); !known || !slices.Equal(got, want) {
			t.Errorf("%s: got %q", rewrite, got)
		}
	}
}
