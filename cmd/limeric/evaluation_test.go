package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	scoringKey      = "testdata/scoring/key.conllu"
	scoringResponse = "testdata/scoring/response.jsonl"
)

// runEvaluation runs a command line, which must end with the given status.
func runEvaluation(tb testing.TB, status int, stdin string, args ...string) (stdout, stderr string) {
	tb.Helper()
	var out, errs strings.Builder
	if got := run(tb.Context(), args, &streams{in: strings.NewReader(stdin), out: &out, err: &errs}); got != status {
		tb.Fatalf("%v: exit status %d, want %d\n%s", args, got, status, &errs)
	}
	return out.String(), errs.String()
}

// decodeEvaluation runs a command line with --json and decodes what it prints.
func decodeEvaluation[T any](tb testing.TB, args ...string) (report T) {
	tb.Helper()
	stdout, _ := runEvaluation(tb, exitDone, "", append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		tb.Fatalf("%v: %v", args, err)
	}
	return report
}

// writeEvaluationInput returns the path of a new file.
func writeEvaluationInput(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func TestEvaluationRefusesBadInput(t *testing.T) {
	for _, c := range []struct {
		args, stdin string
		status      int
		message     string
	}{
		{"score KEY absent.jsonl", "", exitFailed, "absent.jsonl"},
		{"score KEY -", "", exitFailed, "- holds no documents"},
		{"score KEY -", `{"text": "Hi", "entities": [{"mentions": [{"start": 0, "end": 9}]}]}`, exitFailed, ":1: "},
		{"errors KEY -", `{"text": "Another text."}`, exitFailed, "no document of - has the text of one in " + scoringKey},
		{"score RESPONSE RESPONSE --match head", "", exitFailed, `head matching needs the head of the key's "A dog"`},
		{"score testdata/scoring/gap-answers.tsv testdata/scoring/gap.tsv", "", exitFailed, "holds only answers"},
		{"compare KEY - -", "", exitUsage, "only one input can be standard input"},
		{"score KEY RESPONSE --match near", "", exitUsage, `"exact","head","partial"`},
		{"score KEY RESPONSE --from xml", "", exitUsage, `"xml"`},
		{"errors KEY RESPONSE --json --to html", "", exitUsage, "cannot be used together"},
		{"errors KEY RESPONSE --examples=-1", "", exitUsage, "negative"},
	} {
		args := strings.Fields(strings.NewReplacer("KEY", scoringKey, "RESPONSE", scoringResponse).Replace(c.args))
		if stdout, stderr := runEvaluation(t, c.status, c.stdin, args...); stdout != "" || !strings.Contains(stderr, c.message) {
			t.Errorf("%s printed %q and %q, want only a message with %q", c.args, stdout, stderr, c.message)
		}
	}
}

func TestEvaluationNamesUnpairedDocuments(t *testing.T) {
	const response = `{"text": "A dog lost its ball.", "entities": [{"mentions": [{"start": 0, "end": 5}, {"start": 11, "end": 14}]}]}
{"id": "GUM_news_mayor", "text": "Zoë met the new mayor."}
{"id": "stray", "text": "Hello."}`
	for _, args := range [][]string{{"score", scoringKey, "-"}, {"errors", scoringKey, "-"}, {"compare", scoringKey, scoringResponse, "-"}} {
		stdout, stderr := runEvaluation(t, exitFailed, response, args...)
		for _, want := range []string{"document GUM_news_mayor: the texts differ at character 12", "document stray: the key lacks"} {
			if !strings.Contains(stderr, want) {
				t.Errorf("%v: the messages lack %q:\n%s", args, want, stderr)
			}
		}
		if want := "1 document of the key scored as unanswered; 1 document not in the key left out"; !strings.Contains(stdout, want) {
			t.Errorf("%v: the report lacks %q:\n%s", args, want, stdout)
		}
	}
}

func TestEvaluationWarnsOfAKeyWithoutEntities(t *testing.T) {
	const key = `{"text": "A dog lost its ball."}`
	if _, stderr := runEvaluation(t, exitFailed, key, "score", "-", scoringResponse); !strings.Contains(stderr, "the key has no entities") {
		t.Errorf("the messages are %q", stderr)
	}
}

func TestEvaluationKeepsItsInputs(t *testing.T) {
	const document = `{"text": "Hi"}`
	path := writeEvaluationInput(t, "response.jsonl", document)
	runEvaluation(t, exitUsage, "", "score", scoringKey, path, "-o", path)
	if data, err := os.ReadFile(path); err != nil || string(data) != document {
		t.Errorf("the input is now %q: %v", data, err)
	}
}
