package shiftreduce_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
)

type indifferent struct{}

func (indifferent) Score(scores []float32, _ *mention.Mention, _ []forest.Candidate) { clear(scores) }
func (indifferent) Observe(*forest.Entity)                                           {}

func TestASoftRuleMarksWhatItWouldHaveDecided(t *testing.T) {
	const genders, namesake = "the text shows different genders", "someone already goes by that name"
	for _, c := range []struct{ text, soft, want string }{
		{"Mr. Hale met Mrs. Roth. She left.", `["number"]`, "Mrs. Roth +-; "},
		{"Mr. Hale met Mrs. Roth. She left.", `["gender"]`, "Mrs. Roth +-; Mr. Hale +-" + genders + "; "},
		{"Ana Roth saw dogs. Roth left.", `["number"]`, "Ana Roth +" + namesake + "-; " + namesake},
		{"Ana Roth saw dogs. Roth left.", `["namesake"]`, "dogs +-" + namesake + "; Ana Roth +" + namesake + "-; "},
	} {
		var config shiftreduce.Config
		if err := json.Unmarshal([]byte(`{"constraints": true, "soft": `+c.soft+"}"), &config); err != nil {
			t.Fatal(err)
		}
		q := modeltest.Extract(t, &doc.Document{Text: c.text}, mention.Config{})
		machine := shiftreduce.New(config, indifferent{})
		var got strings.Builder
		for _, m := range q.Mentions {
			choice := machine.Classify(m)
			got.Reset()
			for _, e := range choice.Candidates {
				fmt.Fprintf(&got, "%s +%s-%s; ", q.Slice(e.Last().Span), rules.Numbered(int(e.For)), rules.Numbered(int(e.Against)))
			}
			got.WriteString(string(choice.Rule))
			machine.Apply(shiftreduce.Shift)
		}
		if got.String() != c.want {
			t.Errorf("%s with %s:\ngot  %s\nwant %s", c.text, c.soft, got.String(), c.want)
		}
	}
	err := json.Unmarshal([]byte(`["gendre"]`), new(rules.Set))
	if err == nil || !strings.Contains(err.Error(), `"gender"`) {
		t.Errorf("got %v", err)
	}
}
