package attribution

import (
	"math/rand/v2"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

func TestCutLeavesNoTraceOfATag(t *testing.T) {
	for paragraph, want := range map[string]string{
		`"No," said Tom.`: `"No."`,
		`“Why?” Mrs. Hale asked, rising. She left.`:      `“Why?” She left.`,
		`"I am," replied the old man, "quite sure."`:     `"I am, quite sure."`,
		`'Go!' cried I warmly. 'It is late.'`:            `'Go! It is late.'`,
		`"No," said he.`:                                 "",
		`"No," said Tom's mother.`:                       "",
		`"No," said Tom and Ana.`:                        "",
		`"No," said Tom, turning to Mr. Hale, who left.`: "",
		`"No!" Tom walked away.`:                         "",
	} {
		got := ""
		if tag, ok := findTag(paragraph); ok {
			got = tag.cut(paragraph)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", paragraph, got, want)
		}
	}
}

// In these scenes three people speak in rotation, which the rules do not expect.
func TestTrainingLearnsFromHiddenTags(t *testing.T) {
	model, random := modeltest.Fast(t), rand.New(rand.NewPCG(1, 1))
	names := []string{"Tom", "Anna", "Edgar"}
	s := stretch{id: "rotation"}
	for i := range 150 {
		s.paragraphs = append(s.paragraphs, `"It is late, `+names[(i+1)%3]+`," said `+names[i%3]+".")
	}
	d, err := s.resolve(t.Context(), model, random)
	if err != nil || len(d.Labels) < 50 {
		t.Fatalf("got %+v, %v", d, err)
	}
	trained, base := *model, *model.Base
	recipe := Recipe{Epochs: 60, LearningRate: 0.01}
	base.Speakers, trained.Base = Train([]*Document{d}, recipe, func(int, float64) {}), &base
	text := &doc.Document{Text: strings.Join(s.paragraphs[:24], "\n\n") + "\n\n\"It is late, Anna,\" he said."}
	if err := trained.Resolve(t.Context(), text, pipeline.Options{}); err != nil {
		t.Fatal(err)
	}
	if last := text.Quotations[24]; last.Speaker == nil || last.Speaker.Name != "Tom" || last.Confidence < 0.8 {
		t.Errorf("got %+v, by %+v", last, last.Speaker)
	}
}
