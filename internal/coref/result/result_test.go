package result_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/annotate"
	"limeric/internal/text/segment"
)

// collect reports one entity of the named mentions, in the order given.
func collect(t *testing.T, text string, config result.Config, mentions ...string) []doc.Entity {
	t.Helper()
	q, f := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{}), forest.New(forest.Limits{})
	c := result.NewRecorder(config, speaker.Rules{}, result.Options{})
	c.Start(result.Passage{Excerpt: doc.Excerpt{Text: text}})
	e := f.Shift(q.Find(t, mentions[0]))
	c.Add(e, e.Last(), 1)
	for _, m := range mentions[1:] {
		f.Reduce(q.Find(t, m), e)
		c.Add(e, e.Last(), 0.876)
	}
	var replay result.Replay
	replay.Add(append(c.End(doc.Range{}, nil), c.Close()...)...)
	replay.Fill(q.Document)
	return q.Entities
}

func TestGuidelines(t *testing.T) {
	const text = "Dogs bark. A dog slept. Dogs run. They eat. The dog woke. We saw a dog."
	for mentions, kept := range map[string]bool{
		"Dogs|Dogs#2": false, "Dogs|They": true, "A dog|The dog": true, "A dog|The dog|a dog": false, "A dog": false,
	} {
		got := collect(t, text, result.Config{Guidelines: true}, strings.Split(mentions, "|")...)
		if (len(got) == 1) != kept {
			t.Errorf("%s: got %v", mentions, got)
		}
	}
	if got := collect(t, text, result.Config{}, "Dogs", "Dogs#2"); len(got) != 1 {
		t.Errorf("without guidelines: got %v", got)
	}
}

func TestName(t *testing.T) {
	const text = "She left. Her cat stayed. The judge who sang was late. Roth's dog barked. Ana Roth, a lawyer, smiled."
	for mentions, want := range map[string]string{
		"She|Her": "", "She|The judge who sang": "The judge", "The judge who sang|Roth's": "Roth",
		"Roth's|Ana Roth, a lawyer": "Ana Roth",
	} {
		if got := collect(t, text, result.Config{}, strings.Split(mentions, "|")...)[0].Name; got != want {
			t.Errorf("%s: got %q, want %q", mentions, got, want)
		}
	}
}

func TestAPersonIsNamedAsAReaderWould(t *testing.T) {
	often := slices.Repeat([]string{"Okafor"}, 40)
	for _, c := range []struct {
		names []string
		want  string
	}{
		{append([]string{"Daniel Okafor"}, often...), "Daniel Okafor"},
		{append([]string{"Daniel Okafor", "Susan Okafor"}, often...), "Okafor"},
		{append(often, "Daniel Okafor"), "Okafor"},
		{[]string{"Daniel James Okafor", "Okafor", "Okafor"}, "Daniel James Okafor"},
		{[]string{"Daniel James Okafor", "Okafor", "Okafor", "Daniel Okafor"}, "Daniel Okafor"},
		{[]string{"Daniel James Okafor", "James Okafor", "Okafor", "Okafor"}, "James Okafor"},
		{[]string{"Daniel James Okafor", "Daniel James Okafor", "Daniel Okafor"}, "Daniel James Okafor"},
		{[]string{"The Indian Prime Minister"}, "The Indian Prime Minister"},
		{[]string{"The late Peter Cook"}, "Peter Cook"},
	} {
		text, mentions, uses := "", []string{}, map[string]int{}
		for _, name := range c.names {
			text += name + " said that he was tired. "
			if uses[name]++; uses[name] > 1 {
				name += "#" + strconv.Itoa(uses[name])
			}
			mentions = append(mentions, name)
		}
		mentions = append(mentions, "he")
		if got := collect(t, text, result.Config{}, mentions...); got[0].Name != c.want {
			t.Errorf("%v: got %q, want %q", uses, got[0].Name, c.want)
		}
	}
}

func TestOnlyTheFirstMentionLacksConfidence(t *testing.T) {
	var got []float64
	for _, m := range collect(t, `"I know," Ana said.`, result.Config{}, "Ana", "I")[0].Mentions {
		got = append(got, m.Confidence)
	}
	if !slices.Equal(got, []float64{0, 0.88}) {
		t.Errorf("got %v", got)
	}
}

func TestASpeakerSpeaksAndIsReportedWhicheverWordAnchorsTheName(t *testing.T) {
	model, name := modeltest.Fast(t), doc.Range{First: 5, End: 7}
	for anchor := name.First; anchor < name.End; anchor++ {
		d := &doc.Document{Text: `"Why?" asked Ana Roth.`}
		segment.Document(d)
		s := model.Annotator.Annotate(d.Sentences[0])
		s.Proposals = []annotate.Proposal{{Range: name, Anchor: anchor, Probability: 1}}
		x := mention.NewExtractor(model.Lexicon, mention.Config{})
		c := result.NewRecorder(result.Config{}, speaker.Rules{}, result.Options{})
		m := x.Passage([]annotate.Sentence{s})[0]
		if m.Speaks == 0 || !m.Refers {
			t.Errorf("anchored at word %d, it has the voice %d, and refers: %v", anchor, m.Speaks, m.Refers)
		}
		c.Start(result.Passage{Excerpt: doc.Excerpt{Text: d.Text}})
		c.Add(forest.New(forest.Limits{}).Shift(m), m, 1)
		if got := c.End(doc.Range{End: 1}, x.Quotations())[0].Quotation.Speaker; got == nil || got.Name != "Ana Roth" {
			t.Errorf("anchored at word %d, the speaker is %v", anchor, got)
		}
	}
}

func TestAnEntityWhosePronounsAllWaitMayMerge(t *testing.T) {
	model, d := modeltest.Fast(t), &doc.Document{Text: `Ana sat. She ate. "I know."`}
	segment.Document(d)
	var sentences []annotate.Sentence
	for _, s := range d.Sentences {
		sentences = append(sentences, model.Annotator.Annotate(s))
	}
	x, f := mention.NewExtractor(model.Lexicon, mention.Config{}), forest.New(forest.Limits{})
	c, mentions := result.NewRecorder(result.Config{}, model.Speakers, result.Options{}), x.Passage(sentences)
	c.Start(result.Passage{Excerpt: doc.Excerpt{Text: d.Text}})
	ana := f.Shift(mentions[0])
	c.Add(ana, mentions[0], 0)
	f.Reduce(mentions[1], ana)
	c.Add(ana, mentions[1], 0.9)
	var replay result.Replay
	replay.Add(c.End(doc.Range{End: 2}, nil)...)
	self := f.Shift(mentions[2])
	c.Add(self, mentions[2], 0)
	into, from := f.Merge(ana, self)
	c.Merge(into, from, 0.8)
	replay.Add(append(c.End(doc.Range{First: 2, End: 3}, x.Quotations()), c.Close()...)...)
	replay.Fill(d)
	if m := d.Entities[0].Mentions; len(m) != 3 || m[0].Confidence != 0 || m[2].Confidence == 0 {
		t.Errorf("got %+v", d.Entities)
	}
}
