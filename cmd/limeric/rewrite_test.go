package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestRewriteAnswersTextWithText(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë lost  her key.":              "Zoë lost  Zoë's key.",
		"\tZoë lost her key.\r\n\r\n\r\n": "\tZoë lost Zoë's key.\r\n\r\n\r\n",
		"Ana met Leo. They talked.\n":     "Ana met Leo. Ana and Leo talked.\n",
		"":                                "",
	} {
		invoke(t, text, "rewrite").mustBe(t, outcome{out: want})
	}
	execute(t, "Where is she?", "rewrite", "--context", "Zoë left.").mustBe(t, outcome{out: "Where is Zoë?"})
	invoke(t, "Zoë lost her key.", "rewrite --annotate").mustBe(t, outcome{out: "Zoë lost her [Zoë] key."})
	invoke(t, "Zoë lost her key.", "rewrite --once-per sentence").mustBe(t, outcome{out: "Zoë lost her key."})
	invoke(t, "Ana: I am late.\nLeo: So am I.", "rewrite --dialogue").mustBe(t, outcome{
		out: "Ana: Ana is late.\nLeo: So is Leo.",
	})
}

func TestRewriteWarnsOfAFileAsContext(t *testing.T) {
	workIn(t, map[string]string{"earlier.txt": "Zoë left."})
	got := invoke(t, "Where is she?", "rewrite --context earlier.txt")
	if got.status != exitDone || !strings.Contains(got.err, "does not read the file earlier.txt") {
		t.Errorf("got %+v", got)
	}
}

func TestRewriteReadsFilesAndFolders(t *testing.T) {
	workIn(t, map[string]string{
		"in/a.txt": "Ana lost her key.", "in/b.txt": "Léo lost his.\xff", "in/c.txt": "Hello.\n",
		"batch": `{"text": "Hello."}`,
	})
	got := invoke(t, "", "rewrite in")
	if got.status != exitFailed || got.out != "Ana lost Ana's key.\n\nHello.\n" ||
		!strings.Contains(got.err, "b.txt:1: byte 0xFF") {
		t.Errorf("got %+v", got)
	}
	invoke(t, "", "rewrite batch").mustBe(t, outcome{
		out: `{"id":"batch:1","text":"Hello.","entities":[],"rewritten":"Hello.","edits":[],"unresolved":[]}` + "\n",
	})
	invoke(t, "", "rewrite batch -o out.txt").mustBe(t, outcome{})
	fileHolds(t, "out.txt", "Hello.\n")

	stdin, err := os.Open("in/a.txt")
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	var out, messages strings.Builder
	status := run(t.Context(), []string{"rewrite", "-o", "in/a.txt"}, &streams{in: stdin, out: &out, err: &messages})
	if status != exitUsage {
		t.Errorf("overwriting the file behind standard input: status %d, %s", status, &messages)
	}
}

func TestRewriteAnswersJSONLinesWithEdits(t *testing.T) {
	got := invoke(t, `{"id": 1, "text": "Zoë lost her key.", "mine": true}
{"id": 2, "text": "Zoë lost her key.", "options": {"offsets": "bytes", "annotate": false}}
{"id": 3, "text": "Zoë lost her key.", "options": {"once-per": "page"}}
{"id": 4, "text": "Is she in?", "context": "Zoë left.", "options": {"annotate": false}}`, "rewrite --annotate")
	type edit struct {
		Start, End        int
		Text, Replacement string
	}
	want := []edit{{9, 12, "her", "her [Zoë]"}, {10, 13, "her", "Zoë's"}, {}, {3, 6, "she", "Zoë"}}
	lines := strings.Split(strings.TrimSpace(got.out), "\n")
	if got.status != exitFailed || len(lines) != len(want) || !strings.Contains(lines[0], `"mine":true`) ||
		strings.Contains(got.out, `"sentences"`) {
		t.Fatalf("got %+v", got)
	}
	for i, line := range lines {
		var answer struct{ Edits [1]edit }
		if err := json.Unmarshal([]byte(line), &answer); err != nil || answer.Edits[0] != want[i] {
			t.Errorf("got %s, want %v", line, want[i])
		}
	}
}

func TestRewriteRefusesWrongFlags(t *testing.T) {
	for _, flags := range []string{
		"--to conllu", "-o out.conllu", "--min-confidence 1.5", "--min-confidence NaN", "--once-per page", "--from pdf",
	} {
		if got := invoke(t, "Hello.", "rewrite "+flags); got.status != exitUsage || got.out != "" {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
}
