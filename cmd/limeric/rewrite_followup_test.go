package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestFollowUpsTakeTheAskersLatestTopic(t *testing.T) {
	chat := func(turns ...string) string {
		var messages []map[string]string
		for i, text := range turns {
			messages = append(messages, map[string]string{"role": []string{"user", "assistant"}[i%2], "content": text})
		}
		data, _ := json.Marshal(messages)
		return string(data)
	}
	for _, c := range [][3]string{
		{chat("What is a sextant?", "A sextant measures an angle. The mirror sits on an arm."),
			"Who invented it?", "Who invented the sextant?"},
		{"What is copper?\nIs it rare?\nTell me about zinc.", "Where is it mined?", "Where is zinc mined?"},
		{"User: What are otters?\nAssistant: Otters hunt fish.\nUser: What about beavers?\nAssistant: Beavers build dams.",
			"What do they eat?", "What do beavers eat?"},
		{"\ufeffwho is Amy Tan\r\nwhere did she study", "what did she write", "what did Amy Tan write"},
		{chat("Tell me about Oslo.", "Oslo is a port."), "Is it true that it rains?", "Is it true that it rains?"},
		{chat("Who was Amy Tan?", "A writer."), "Where is he from?", "Where is he from?"},
		{chat("Who was George Eliot?", "She wrote novels."), "Where was she born?", "Where was George Eliot born?"},
		{chat("what is ozempic", "Ozempic is a weekly injection."), "how much does it cost", "how much does ozempic cost"},
	} {
		workIn(t, map[string]string{"chat": c[0]})
		invoke(t, c[1], "rewrite --context-file chat").mustBe(t, outcome{out: c[2]})
	}
}

func TestAGivenConfidenceHoldsForFollowUpsToo(t *testing.T) {
	const object = `{"text": "Where is it mined?", "context": "Tell me about zinc."`
	for input, flags := range map[string]string{
		object + "}": " --min-confidence 1", object + `, "options": {"min-confidence": 1}}`: "",
	} {
		if got := invoke(t, input, "rewrite"+flags); !strings.Contains(got.out, `"text":"it","reason":"unsure"`) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestRewrittenTurnsKeepTheirKeys(t *testing.T) {
	input := `{"turns": [{"speaker": "user", "text": "Tell me about zinc.", "at": 1},` +
		`{"speaker": "assistant", "text": ""}, {"speaker": "user", "text": "Where is it mined?"}], "rewritten_turns": "mine"}`
	want := `"rewritten_turns":[{"speaker":"user","text":"Tell me about zinc.","at":1},` +
		`{"speaker":"assistant","text":""},{"speaker":"user","text":"Where is zinc mined?"}]`
	once := invoke(t, input, "rewrite")
	if !strings.Contains(once.out, want) || !strings.Contains(once.out, `"input_rewritten_turns":"mine"`) {
		t.Fatalf("got %+v", once)
	}
	if twice := invoke(t, once.out, "rewrite"); strings.Count(twice.out, "rewritten_turns") != 2 {
		t.Errorf("a second run gives %s", twice.out)
	}
}

func TestEachChunkNamesItsEntitiesOnce(t *testing.T) {
	workIn(t, map[string]string{
		"a.md": "# Zoë\n\nZoë Haddad lost her key.\n\n## Later\n\nShe found her key.\n\n```\nshe\n\nher\n```\n",
	})
	const flags = "rewrite a.md --min-confidence 0 --chunk-size 35"
	invoke(t, "", flags).mustBe(t, outcome{
		out: "# Zoë\n\nZoë Haddad lost her key.\n\n---\n\n## Later\n\nZoë Haddad found her key.\n\n---\n\n" +
			"```\nshe\n\nher\n```\n",
	})
	got := invoke(t, "", flags+" --to jsonl --once-per mention")
	if !strings.Contains(got.out, `{"start":33,"end":61,"rewritten":"## Later\n\nZoë Haddad found Zoë Haddad's key."}`) {
		t.Errorf("got %+v", got)
	}
	if again := invoke(t, got.out, "rewrite"); strings.Contains(again.out, "chunks") {
		t.Errorf("an earlier run's chunks stay: %s", again.out)
	}
	got = invoke(t, `{"text": " ", "chunks": 3, "options": {"chunk-size": 5}}`, "rewrite")
	if !strings.Contains(got.out, `"input_chunks":3`) || !strings.Contains(got.out, `"chunks":[]`) {
		t.Errorf("got %+v", got)
	}
}
