package english

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/lang/grammar"
)

// The shipped models were trained with just these classes.
func TestClassesOfPronouns(t *testing.T) {
	is := func(p Participant) func(string) bool {
		return func(word string) bool { return ParticipantOf(word) == p }
	}
	for want, member := range map[string]func(string) bool{
		"i me mine my myself our ours ourselves us we": is(
			SpeakingParticipant),
		"thee thou thy ye you your yours yourself yourselves": is(AddressedParticipant),
		"he her him his she someone their them they":          is(ThirdParticipant),
		"herself himself itself myself oneself ourself ourselves themself themselves thyself yourself " +
			"yourselves": IsReflexive,
		"her hers his its mine my our ours their theirs thine thy ur yer your yours": MayPossess,
		"her him his me my our " +
			"their them us": func(word string) bool { return SubjectForm(word) != word },
		"'em 'im 't em he her hers herself him himself his it its itself she their theirs them themself " +
			"themselves they": func(word string) bool {
			return NominativeOf(word).Third()
		},
	} {
		words := []string{"someone", "oneself", "dog", ""}
		for _, e := range pronounTable.entries {
			words = append(words, e.word)
		}
		slices.Sort(words)
		if got := strings.Join(slices.DeleteFunc(words, func(word string) bool { return !member(word) }), " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestALookUpIgnoresCaseAndApostrophes(t *testing.T) {
	if NominativeOf("’Em") != grammar.They || SubjectForm("HIS") != "he" || !IsProform("Y’all") {
		t.Error("a pronoun was missed")
	}
}
