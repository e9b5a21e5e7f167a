package main

import (
	"encoding/json"
	"strings"
	"testing"
)

// valuesIn decodes a line of output, with each value as it is written.
func valuesIn(t *testing.T, line string) map[string]string {
	t.Helper()
	var raw map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &raw); err != nil {
		t.Fatalf("%v in %q", err, line)
	}
	keys := map[string]string{}
	for key, value := range raw {
		keys[key] = string(value)
	}
	return keys
}

func TestNoValueOfTheUsersIsLost(t *testing.T) {
	const text, all = `"text":"Leo shut his door."`, "resolve rewrite convert"
	for _, c := range []struct {
		commands, in string
		// moved has the key in the output for each of the input's.
		moved map[string]string
	}{
		{all, text + `,"entities":{"urls":[]},"clusters":[7]`,
			map[string]string{"entities": "input_entities", "clusters": "input_clusters"}},
		{all, text + `,"entities":[{"start":0,"end":3,"label":"PER"}]`,
			map[string]string{"entities": "input_entities"}},
		{all, text + `,"entities":[{"mentions":[{"offset":0}]}]`, map[string]string{"entities": "input_entities"}},
		{all, text + `,"entities":["Leo"],"input_entities":1`,
			map[string]string{"entities": "input_entities_", "input_entities": "input_entities"}},
		{all, `"sentences":[["Hi"]],"text":"Other.","clusters":"c4"`,
			map[string]string{"text": "input_text", "clusters": "input_clusters"}},
		{"rewrite", text + `,"rewritten":"x","edits":[{"start":0,"replacement":"x"}]`,
			map[string]string{"rewritten": "input_rewritten", "edits": "input_edits"}},
		{"rewrite", text + `,"unresolved":[]`, map[string]string{"unresolved": "input_unresolved"}},
		{"resolve convert", text + `,"rewritten":"x","edits":[]`,
			map[string]string{"rewritten": "rewritten", "edits": "edits"}},
		{"resolve", `"text":"\"Go,\" said Leo.","quotations":1,"limeric_quotations":2`,
			map[string]string{"quotations": "quotations", "limeric_quotations": "limeric_quotations"}},
		// These fail.
		{all, `"text":5,"topic":"a","error":"mine","entities":{}`,
			map[string]string{"topic": "topic", "error": "input_error", "entities": "input_entities"}},
		{all, text + `,"id":[1],"topic":"a"`, map[string]string{"id": "input_id", "topic": "topic"}},
		{"resolve", text + `,"topic":"a","options":{"scheme":"gum"}`, map[string]string{"topic": "topic"}},
	} {
		in := valuesIn(t, "{"+c.in+"}")
		for command := range strings.FieldsSeq(c.commands) {
			got := invoke(t, "{"+c.in+"}", command)
			out := valuesIn(t, got.out)
			for from, to := range c.moved {
				if out[to] != in[from] {
					t.Errorf("%s: %s is not under %s in %s", command, in[from], to, got.out)
				}
			}
			if fails := in["topic"] != ""; (got.status != exitDone) != fails || (out["entities"] == "") != fails {
				t.Errorf("%s of %s: got %+v", command, c.in, got)
			}
		}
	}
}

func TestOurOwnOutputGivesItselfAgain(t *testing.T) {
	const in = `{"id":1,"text":"\"Go,\" said Leo. He left.","entities":"x","edits":2,"quotations":3}
{"id":2,"text":"Rain fell."}
{"id":4,"text":"She hurt herself.","options":{"explain":true}}
{"id":3,"sentences":[["Leo","shut","his","door"]]}
`
	for _, command := range []string{"resolve", "rewrite"} {
		once := invoke(t, in, command)
		invoke(t, once.out, command).mustBe(t, once)
	}
}

func TestAFailedDocumentCanBeTriedAgainButNotScored(t *testing.T) {
	const in = `{"id":1,"body":"Hi.","entities":[{"mentions":[{"start":0,"end":2}]}]}`
	failed := invoke(t, in, "resolve").out
	if keys := valuesIn(t, failed); keys["entities"] != "" || keys["input_entities"] != "" {
		t.Errorf("the input's coreference is in %s", failed)
	}
	invoke(t, failed, "resolve --text-field body").
		mustBe(t, outcome{out: `{"id":1,"body":"Hi.","text":"Hi.","entities":[]}` + "\n"})
	workIn(t, map[string]string{"key.jsonl": `{"id":1,"text":"Hi."}`})
	invoke(t, failed, "score key.jsonl -").mustFail(t, exitFailed, "had already failed")
	invoke(t, `{"id":1,"text":"Hi.","entities":["Hi"]}`, "score key.jsonl -").
		mustFail(t, exitFailed, `"entities" must be a list such as`)
}
