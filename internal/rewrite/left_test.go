package rewrite

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachPronounThatIsLeftHasItsReason(t *testing.T) {
	for _, c := range []struct {
		text string
		opts Options
		want string
	}{
		{"{1:Ana} lost {1:her} key.", Options{}, ""},
		{"{1:Ana} lost {1/0.4:her} key.", Options{MinConfidence: 0.6}, "her unsure 0.4 true"},
		{"{1:Ana} went on {1/0.4:her} own.", Options{MinConfidence: 0.6}, "her grammar 0 true"},
		{"She left.", Options{}, "She no_antecedent 0 true"},
		{"{1:She} lost {1:her} key.", Options{}, "She no_name 0 true, her no_name 0 true"},
		{"{1:Ana} hurt {1:herself}.", Options{}, "herself reflexive 0 false"},
		{"It is raining in the US.", Options{}, "It no_referent 0 false"},
		{"I saw you.", Options{}, "I dialogue 0 false, you dialogue 0 false"},
		{"{1:Ana} lost {1:her} key.", Options{OncePer: Sentence}, "her named_already 0 false"},
	} {
		d := marked(c.text)
		var got []string
		for _, l := range Document(d, model().Annotator, c.opts).Left {
			got = append(got, fmt.Sprintln(d.Slice(l.Span), l.Reason, l.Confidence, l.Unresolved()))
		}
		if got := strings.ReplaceAll(strings.Join(got, ", "), "\n", ""); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}
