package jsonl

import (
	"strings"
	"testing"

	"limeric/internal/doc"
)

func transcript(text string, turns []doc.Turn) string {
	if turns == nil {
		return text
	}
	var lines []string
	for _, t := range turns {
		lines = append(lines, t.Speaker+"|"+text[t.Start:t.End])
	}
	return strings.Join(lines, " ")
}

func TestContextTakesTurnsAndChatMessages(t *testing.T) {
	for value, want := range map[string]string{
		`"Hi."`: "Hi.", `null`: "", `[]`: "", `["Hi.", "Yes?"]`: "|Hi. |Yes?",
		`[{"speaker": "Zoë", "text": "Hi."}, {"speaker": 2, "text": "Yes?"}]`: "Zoë|Hi. 2|Yes?",
		`[{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "Hi."}]},
			{"role": "assistant", "content": null}, {"role": "assistant", "tool_calls": []},
			{"role": "assistant", "content": "Yes?"}]`: "user|Hi. assistant|Yes?",
		`7`: `"context" must be a string, or a list`, `["Hi.", 7]`: "context[1] must be an object",
		`[{"role": "user", "parts": ["Hi."]}]`: `context[0] has neither "content" nor "text"`,
		`[{"role": "user", "content": 7}]`:     `context[0] has a "content" that`,
	} {
		d, err := Decode([]byte(`{"text": "", "context": `+value+`}`), DecodeOptions{})
		if err != nil && (want == "" || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %s", value, err, want)
		} else if err == nil && transcript(d.Context, d.ContextTurns) != want {
			t.Errorf("%s: got %q and %v, want %s", value, d.Context, d.ContextTurns, want)
		}
	}
}

func TestAFileOfContextIsJSONOrText(t *testing.T) {
	const ask, answer = `{"role": "user", "content": "Hi."}`, `{"role": "assistant", "content": "Yes?"}`
	for _, content := range []string{
		"[\n" + ask + ",\n" + answer + "]\n", ask + "\r\n" + answer,
		`{"model": "m", "messages": [` + ask + "," + answer + "]}",
	} {
		if text, turns, err := ParseContext(content); transcript(text, turns) != "user|Hi. assistant|Yes?" {
			t.Errorf("%s: got %q, %v and %v", content, text, turns, err)
		}
	}
	const log = "[10:32] Ana: Hi."
	if text, turns, err := ParseContext(log); text != log || turns != nil || err != nil {
		t.Errorf("got %q, %v and %v", text, turns, err)
	}
	if _, _, err := ParseContext("[" + ask + ","); err == nil || !strings.Contains(err.Error(), "invalid JSON") {
		t.Errorf("a list that is cut short: got %v", err)
	}
}
