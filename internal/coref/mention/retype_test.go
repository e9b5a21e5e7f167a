package mention_test

import (
	"slices"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/annotate"
)

func TestAnEncodersTypesOverruleTheRules(t *testing.T) {
	m, d := modeltest.Fast(t), &doc.Document{Text: "Johnson & Johnson sued Mr. Bubble."}
	passage := slices.Collect(m.Passages(t.Context(), pipeline.Sentences(d)))[0]
	scores := make([]float32, len(passage[0].Words)*len(doc.Types))
	for word, kind := range []uint8{
		mention.TypePerson, 0, mention.TypeOrganization, 0, mention.TypeObject, mention.TypeObject,
	} {
		scores[word*len(doc.Types)+int(kind)] = 5
	}
	passage[0].Retype(scores)
	passage[0].Proposals = []annotate.Proposal{
		{Range: doc.Range{End: 3}, Anchor: 1}, {Range: doc.Range{First: 4, End: 6}, Anchor: 5},
	}
	var got []string
	for _, found := range mention.NewExtractor(m.Lexicon, mention.Config{FixParseErrors: true, Anchors: true}).
		Passage(passage) {
		got = append(got, doc.Types[found.Type])
	}
	if !slices.Equal(got, []string{"organization", "object"}) {
		t.Errorf("got %q", got)
	}
}
