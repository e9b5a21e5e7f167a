package limeric_test

import (
	"strings"
	"testing"

	"limeric"
)

func spanOf(text, part string) limeric.Span {
	at := strings.Index(text, part)
	return limeric.Span{StartByte: at, EndByte: at + len(part)}
}

// hinted lists the mentions of the entities that have a hint's id, as "id:mention|mention".
func hinted(d *limeric.Document) string {
	var all []string
	for _, e := range d.Entities {
		var texts []string
		for _, m := range e.Mentions {
			texts = append(texts, m.Text)
		}
		if e.HintID != "" {
			all = append(all, e.HintID+":"+strings.Join(texts, "|"))
		}
	}
	return strings.Join(all, " ")
}

func TestHints(t *testing.T) {
	type entities = []limeric.EntityHint
	for _, c := range []struct {
		why, text string
		hints     entities
		want      string
	}{
		{"aliases that nothing else would join", "Kestrel is late. The boss knows. Nobody told Pat's team.",
			entities{{ID: "a", Aliases: []string{"Kestrel", "the boss", "Pat"}}}, "a:Kestrel|The boss|Pat"},
		{"a name that would bridge two hints",
			`Captain Reyes left. "Something is wrong with Hugo!" he cried. Hugo Reyes slept. ` +
				`We came to Hugo Reyes's room.`,
			entities{{ID: "h", Aliases: []string{"Hugo Reyes"}}, {ID: "c", Aliases: []string{"Captain Reyes"}}},
			"c:Captain Reyes|he h:Hugo|Hugo Reyes|Hugo Reyes"},
		{"one mention is enough", "It rained on Ana.", entities{{ID: "a", Aliases: []string{"Ana"}}}, "a:Ana"},
		{"capitals anywhere", "McDonald met MCDONALD at Mcdonald's.", entities{{ID: "m", Aliases: []string{"mcdonald"}}},
			"m:McDonald|MCDONALD|Mcdonald"},
		{"whole words, and no fewer capitals", "Will said Willa will come. Don't ask WILL or Don.",
			entities{{ID: "w", Aliases: []string{"Will"}}, {ID: "d", Aliases: []string{"Don"}}}, "w:Will|WILL d:Don"},
		{"the longest alias, however it is spaced", "Ana \u00a0Roth met Roth.",
			entities{{ID: "a", Aliases: []string{"Ana Roth"}}, {ID: "b", Aliases: []string{"Roth"}}}, "a:Ana \u00a0Roth b:Roth"},
		{"however an accent is written", "Zoe\u0308 left.", entities{{ID: "z", Aliases: []string{"Zoë"}}}, "z:Zoe\u0308"},
		{"a longer name stays a mention", "Ana Roth left.", entities{{ID: "a", Aliases: []string{"Ana"}}}, "a:Ana Roth|Ana"},
		{"an alias that is no noun phrase", "We shipped the Orbit launch plan.",
			entities{{ID: "o", Aliases: []string{"launch"}}}, "o:launch"},
		{"pronouns overrule a first name", "Peter met Mary. She thanked him.",
			entities{{ID: "p", Aliases: []string{"Peter"}, Pronouns: []string{"she/her"}},
				{ID: "m", Aliases: []string{"Mary"}, Pronouns: []string{"he"}}}, "p:Peter|She m:Mary|him"},
		{"they for one person", "Robin met Leo. They thanked him.",
			entities{{ID: "r", Aliases: []string{"Robin"}, Pronouns: []string{"they"}}}, "r:Robin|They"},
		{"no other pronoun", "Robin said that he was late.",
			entities{{ID: "r", Aliases: []string{"Robin"}, Pronouns: []string{"they"}}}, "r:Robin"},
		{"a span overrules grammar", "Ana saw her.",
			entities{{ID: "a", Aliases: []string{"Ana"}, Mentions: []limeric.Span{{StartByte: 8, EndByte: 11}}}}, "a:Ana|her"},
	} {
		if got := hinted(resolve(t, c.text, &limeric.Options{Hints: limeric.Hints{Entities: c.hints}})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestHintsReachIntoTheContext(t *testing.T) {
	hints := limeric.Hints{
		Entities: []limeric.EntityHint{{ID: "a", Aliases: []string{"Ana Roth", "Kestrel"}, Pronouns: []string{"she"}}},
	}
	d := resolve(t, "Why did she leave?", &limeric.Options{Context: "Kestrel resigned.", Hints: hints})
	if hinted(d) != "a:she" || d.Entities[0].Name != "Ana Roth" {
		t.Errorf("got %+v", d.Entities)
	}
}

func TestRequiredSpanIsReported(t *testing.T) {
	const text = "We ran quickly."
	d := resolve(t, text, &limeric.Options{Hints: limeric.Hints{Mentions: []limeric.Span{spanOf(text, "quickly")}}})
	if len(d.Entities) != 1 || d.Entities[0].Mentions[0].Text != "quickly" {
		t.Errorf("got %+v", d.Entities)
	}
}

func TestHintsThatConflict(t *testing.T) {
	const text = "Ana said he left."
	ana := limeric.EntityHint{ID: "a", Aliases: []string{"Ana"}}
	for want, hints := range map[string][]limeric.EntityHint{
		`two entities have the id "a"`:                  {ana, {ID: "a", Aliases: []string{"Leo"}}},
		`"a" and "b" both have the alias "Ana"`:         {ana, {ID: "b", Aliases: []string{"Ana"}}},
		`"Ana" cannot be a mention of both "b" and "a"`: {ana, {ID: "b", Mentions: []limeric.Span{spanOf(text, "Ana")}}},
		`"b" has the mention "he", but other pronouns`: {
			{ID: "b", Pronouns: []string{"she"}, Mentions: []limeric.Span{spanOf(text, "he")}},
		},
		`"xe" is no form of he, she, it or they`: {{ID: "b", Aliases: []string{"Leo"}, Pronouns: []string{"xe"}}},
		`unknown type "human"`:                   {{ID: "b", Aliases: []string{"Leo"}, Type: "human"}},
		`needs an alias or a mention`:            {{ID: "b"}},
		`has no letter or digit`:                 {{ID: "b", Aliases: []string{" "}}},
		`is not within the text`:                 {{ID: "b", Mentions: []limeric.Span{{StartByte: 3, EndByte: 99}}}},
	} {
		_, err := tested(t).Resolve(t.Context(), text, &limeric.Options{Hints: limeric.Hints{Entities: hints}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAHintMayNotSplitACharacter(t *testing.T) {
	for span, refused := range map[limeric.Span]bool{
		{StartByte: 0, EndByte: 4}: true, {StartByte: 1, EndByte: 5}: true, {StartByte: 0, EndByte: 5}: false,
	} {
		_, err := tested(t).Resolve(t.Context(), "Éoë\x80 left.", &limeric.Options{
			Hints: limeric.Hints{Mentions: []limeric.Span{span}},
		})
		if refused != (err != nil) || refused && !strings.Contains(err.Error(), "splits a character") {
			t.Errorf("%v: got %v", span, err)
		}
	}
}
