package pipeline_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/tinymodel"
)

func TestTheSecondNetworkCountsByItsWeight(t *testing.T) {
	m, err := pipeline.Open(tinymodel.New(t).Whole)
	if err != nil {
		t.Fatal(err)
	}
	links := func(weight float32) (entities [][]string, explained bool) {
		m.Weights.(*scorer.SimilarityNetwork).SecondWeights = [...]float32{weight, weight, weight}
		d := &doc.Document{Text: "Nadia bought a lamp and some pears. She ate them. The lamp broke."}
		for _, phrase := range []string{"Nadia", "a lamp", "some pears", "She", "them", "The lamp"} {
			at := strings.Index(d.Text, phrase)
			span := doc.Span{Start: at, End: at + len(phrase)}
			d.Entities = append(d.Entities, doc.Entity{Mentions: []doc.Mention{{Span: span}}})
		}
		opts := pipeline.Options{GivenMentions: true, Singletons: true, Explain: true}
		if err := m.Resolve(t.Context(), d, opts); err != nil {
			t.Fatal(err)
		}
		for _, e := range d.Entities {
			var texts []string
			for _, mention := range e.Mentions {
				texts = append(texts, d.Slice(mention.Span))
			}
			entities = append(entities, texts)
		}
		for decision := range d.Decisions {
			explained = explained ||
				slices.ContainsFunc(decision.Reasons, func(r doc.Reason) bool { return r.Feature == "pair.ensemble" })
		}
		return entities, explained
	}
	// The encoder's weights are random, so only the second network can get this right.
	want := [][]string{{"Nadia", "She"}, {"a lamp", "The lamp"}, {"some pears", "them"}}
	if got, explained := links(50); !reflect.DeepEqual(got, want) || !explained {
		t.Errorf("got %q, explained: %v", got, explained)
	}
	if got, explained := links(0); reflect.DeepEqual(got, want) || explained {
		t.Errorf("with no weight: got %q, explained: %v", got, explained)
	}
}

func TestAnEnsembleWithoutItsSecondNetworkIsDamaged(t *testing.T) {
	sections, err := modelfile.Decode(tinymodel.New(t).Whole)
	if err != nil {
		t.Fatal(err)
	}
	delete(sections, "second/scorer/network.reduce")
	if _, err := pipeline.OpenSections(sections); !errors.Is(err, modelfile.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
