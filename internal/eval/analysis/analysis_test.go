package analysis

import (
	"fmt"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
)

const text = "She smiled. Ana met the old mayor of Lima, and he thanked her. Silva told the man that it rained. The " +
	"storm passed."

// document makes an entity of each string, in which "|" parts the mentions.
func document(entities ...string) *doc.Document {
	d := &doc.Document{Text: text}
	for _, entity := range entities {
		var e doc.Entity
		for words := range strings.SplitSeq(entity, "|") {
			start := strings.Index(" "+strings.NewReplacer(".", " ", ",", " ").Replace(text), " "+words+" ")
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: start, End: start + len(words)}})
		}
		d.Entities = append(d.Entities, e)
	}
	return d
}

func describe(d *Document) string {
	var lines []string
	for _, e := range d.Errors {
		var mentions []string
		for _, m := range e.Mentions {
			mentions = append(mentions, text[m.Start:m.End])
		}
		line := fmt.Sprintf("%s %s", e.Class.Key(), strings.Join(mentions, "|"))
		if e.Anchor != nil {
			line += " > " + text[e.Anchor.Start:e.Anchor.End]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestClasses(t *testing.T) {
	const ana, mayor = "She|Ana|her|Silva", "the old mayor of Lima|he|the man"
	for _, c := range []struct {
		response *doc.Document
		want     string
	}{
		{document(ana, mayor), ""},
		{document(ana, "the old mayor of Lima|he|man"), "span man > the man"},
		{document(ana, "old mayor|he|the man"), "span old mayor > the old mayor of Lima"},
		{document(ana + "|" + mayor), "conflated_entities the old mayor of Lima|he|the man > Ana"},
		{document(ana, mayor+"|it"), "extra_mention it > the old mayor of Lima"},
		{document(ana, mayor, "it|The storm"), "extra_entity it|The storm"},
		{document("She|her", "Ana|Silva", mayor), "divided_entity She|her > Ana"},
		{document("Ana|her|Silva", mayor), "missing_mention She > Ana"},
		{document(ana), "missing_entity the old mayor of Lima|he|the man"},
		// A pronoun alone does not show that an entity was found.
		{
			document(ana + "|he"),
			"missing_entity the old mayor of Lima|the man; conflated_entities he > Ana; divided_entity he > the old " +
				"mayor of Lima",
		},
		// Without its anchor, what is left of an entity has to be joined to it.
		{document("She|her|Silva", mayor), "divided_entity She|her|Silva > Ana"},
		{document(ana, mayor, "it"), ""},
	} {
		d := Analyze(align.Pair{Key: document(ana, mayor), Response: c.response}, false)
		if got := describe(d); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
		if got := Count(d, d).Total(); got != 2*len(d.Errors) {
			t.Errorf("%s: counted %d in two copies", c.want, got)
		}
	}
}

func TestSingletonsAreWholeEntities(t *testing.T) {
	d := Analyze(align.Pair{Key: document("Lima", "Ana"), Response: document("it", "Ana")}, true)
	if got, want := describe(d), "missing_entity Lima; extra_entity it"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRivalsForAHeadAreNoSpanError(t *testing.T) {
	d := Analyze(align.Pair{
		Key: document("the old mayor of Lima|the man"), Response: document("old mayor|mayor|the man"),
	}, false)
	if got := Count(d)[SpanError]; got != 0 {
		t.Errorf("got %s", describe(d))
	}
}
