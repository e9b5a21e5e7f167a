package main

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const (
	scoringKey      = "testdata/scoring/key.conllu"
	scoringResponse = "testdata/scoring/response.jsonl"
)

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
		{"errors testdata/scoring/gap.tsv testdata/scoring/gap-answers.tsv", "", exitFailed, "errors needs entities"},
		{"score KEY RESPONSE --jobs=-1", "", exitUsage, "--jobs must be between"},
		{"compare KEY - -", "", exitUsage, "only one input can be standard input"},
		{"score KEY RESPONSE --match near", "", exitUsage, `"exact","head","partial"`},
		{"score KEY RESPONSE --from xml", "", exitUsage, `"xml"`},
		{"errors KEY RESPONSE --json --to html", "", exitUsage, "cannot be used together"},
		{"errors KEY RESPONSE --examples=-1", "", exitUsage, "negative"},
	} {
		args := strings.Fields(strings.NewReplacer("KEY", scoringKey, "RESPONSE", scoringResponse).Replace(c.args))
		stdout, stderr := runEvaluation(t, c.status, c.stdin, args...)
		if stdout != "" || !strings.Contains(stderr, c.message) {
			t.Errorf("%s printed %q and %q, want only a message with %q", c.args, stdout, stderr, c.message)
		}
	}
}

func TestEvaluationNamesUnpairedDocuments(t *testing.T) {
	const response = `{"text": "A dog lost its ball.", "entities": [{"mentions": [{"start": 0, "end": ` +
		`5}, {"start": 11, "end": 14}]}]}
{"id": "GUM_news_mayor", "text": "Zoë met the new mayor."}
{"id": "stray", "text": "Hello."}`
	for _, args := range [][]string{
		{"score", scoringKey, "-"}, {"errors", scoringKey, "-"}, {"compare", scoringKey, scoringResponse, "-"},
	} {
		stdout, stderr := runEvaluation(t, exitFailed, response, args...)
		for _, want := range []string{
			"document GUM_news_mayor: the texts differ at character 12", "document stray: the key lacks",
		} {
			if !strings.Contains(stderr, want) {
				t.Errorf("%v: the messages lack %q:\n%s", args, want, stderr)
			}
		}
		want := "1 document of the key scored as unanswered; 1 document not in the key left out"
		if !strings.Contains(stdout, want) {
			t.Errorf("%v: the report lacks %q:\n%s", args, want, stdout)
		}
	}
}

func TestEvaluationWarnsOfAKeyWithoutEntities(t *testing.T) {
	const key = `{"text": "A dog lost its ball."}`
	_, stderr := runEvaluation(t, exitFailed, key, "score", "-", scoringResponse)
	if !strings.Contains(stderr, "the key has no entities") {
		t.Errorf("the messages are %q", stderr)
	}
}

func TestEvaluationKeepsItsInputs(t *testing.T) {
	const document = `{"text": "Hi"}`
	path := writeEvaluationInput(t, "response.jsonl", document)
	runEvaluation(t, exitUsage, "", "score", scoringKey, path, "-o", path)
	fileHolds(t, path, document)
}

func TestEvaluationIsTheSameForAnyJobs(t *testing.T) {
	commandLine := "compare " + scoringKey + " " + scoringResponse + " " + scoringKey
	want, _ := runEvaluation(t, exitDone, "", strings.Fields(commandLine)...)
	invoke(t, "", commandLine+" --jobs 1").mustBe(t, outcome{out: want})
}

func TestAReportsNameChoosesItsForm(t *testing.T) {
	path := writeEvaluationInput(t, "scores.json.gz", "")
	runEvaluation(t, exitDone, "", "score", scoringKey, scoringResponse, "-o", path)
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var got scoreJSON
	if err := json.NewDecoder(unzipped).Decode(&got); err != nil || got.CoNLL != 65.70 {
		t.Errorf("got %+v: %v", got, err)
	}
}
