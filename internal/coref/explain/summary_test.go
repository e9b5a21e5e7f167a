package explain_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

func decisions(t *testing.T, text string) []doc.Decision {
	d := &doc.Document{Text: text}
	if err := modeltest.Fast(t).Resolve(t.Context(), d, pipeline.Options{Explain: true}); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(d.Decisions)
}

func TestSummaries(t *testing.T) {
	for _, c := range []struct{ text, mention, want string }{
		{"Priya lost her key.", "Priya", `^This is taken for something new: nothing earlier fits it well\.$`},
		{"Priya lost her key.", "her", `^This refers to “Priya”, who (can|is|has) `},
		{"The twins lost their key.", "their", `^This refers to “The twins”, \w+ .* and (are|have|come|make) `},
		{"A ship sank. The ship was old.", "The ship", `“A ship”, which has been called by the same word`},
		{"She lost her key.", "her", `^This means the same as the earlier “She”`},
		{"It was raining.", "It", `, because it refers to nothing\.$`},
		{"“I left,” said Ana.", "I", `^This refers to “Ana”, because it is the speaker\.$`},
	} {
		got := "no decision"
		for _, d := range decisions(t, c.text) {
			if d.Text == c.mention {
				got = d.Summary
			}
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s in %q: got %q, want %s", c.mention, c.text, got, c.want)
		}
	}
}

func TestASummaryHasNoJargonAndNamesACloseRival(t *testing.T) {
	text, err := os.ReadFile("../../../examples/story.txt")
	if err != nil {
		t.Fatal(err)
	}
	jargon, rivals := regexp.MustCompile(`entit|mention|anaphor|antecedent|head|score|\d\.\d|%`), 0
	for _, d := range decisions(t, string(text)) {
		if jargon.MatchString(d.Summary) || !strings.HasSuffix(d.Summary, ".") {
			t.Errorf("%s: %s", d.Text, d.Summary)
		}
		if !d.Shift && d.Rule == "" && len(d.Rivals) > 1 && d.Rivals[1].Probability >= 0.1 {
			if rivals++; !strings.Contains(d.Summary, "next best guess was “"+strings.Fields(d.Rivals[1].Name)[0]) {
				t.Errorf("%s: %s does not name %s", d.Text, d.Summary, d.Rivals[1].Name)
			}
		}
	}
	if rivals == 0 {
		t.Error("the story has no close rival")
	}
}
