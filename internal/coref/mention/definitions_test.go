package mention_test

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/eval/cases"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Acute lung injury (ALI) is rare. ALI kills. Mild ALI heals.":  "Acute lung injury (ALI), ALI",
		"Acute lung injury (ALI) is rare. We treat acute lung injury.": "Acute lung injury (ALI), acute lung injury",
		"She joined the Dairy Board of Kenya (DBK) in May. The DBK's rules are strict.": "" +
			"the Dairy Board of Kenya (DBK), The DBK's",
		`This Lease Agreement (this "Agreement") starts today. Either may end the Agreement.`: "" +
			`This Lease Agreement (this "Agreement"), the Agreement`,
		`We hire Ivo Brandt (the "Executive"). The Executive Committee pays the Executive, and an executive leaves.`: "" +
			`Ivo Brandt (the "Executive"), the Executive`,
		"We drove to Springfield (IL) on Monday. IL is flat.":          "",
		`We met two buyers (each a "Buyer"). The Buyer pays the fees.`: "",
	} {
		q := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{FixParseErrors: true, Definitions: true})
		var got []string
		for i, m := range q.Mentions {
			if m.Term != 0 {
				got = append(got, q.Texts()[i])
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestADefinitionHoldsForTheWholeText(t *testing.T) {
	m := *modeltest.Fast(t)
	m.Candidates.Limits.Entities = 16
	var filler []string
	for _, name := range slices.Repeat(m.Lexicon.CommonNames()[:40], 2) {
		filler = append(filler, name+" bought a lamp.")
	}
	for _, c := range cases.Parse(`This is between {1:Ostrel Foods}, Inc., a Delaware corporation (the "Seller"), and ` +
		`{2:Mira Voss} (the "Buyer"). ` + strings.Join(filler, " ") + ` {1:The Seller} shall pay {2:the Buyer}.` + "\n" +
		`{1:The Port Authority} (PA) met. {2:The Press Agency} (PA) did not. {2:The PA} was on strike.`) {
		d := &doc.Document{Text: c.Text}
		if err := m.Resolve(t.Context(), d, pipeline.Options{Singletons: true}); err != nil || !c.Holds(d.Entities) {
			t.Errorf("%.60s: %v", c.Line, err)
		}
	}
}
