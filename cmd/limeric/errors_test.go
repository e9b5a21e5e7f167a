package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestErrorsPrintsCountsAndExamples(t *testing.T) {
	const want = `Key       testdata/scoring/key.conllu (2 documents)
Response  testdata/scoring/response.jsonl
Settings  singletons dropped, heads from dependency trees

Span error           1   ■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■
Conflated entities   0
Extra mention        0
Extra entity         0
Divided entity       0
Missing mention      1   ■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■
Missing entity       0
Total                2

Span error: the right mention with the wrong boundaries

  GUM_news_mayor
    Zoë met the «old mayor». She thanked him for her prize.
      should be
    Zoë met «the old mayor». She thanked him for her prize.

Missing mention: an entity lacks a mention that the key has

  GUM_news_mayor
    … old mayor. She thanked him for «her» prize.
      should be joined to
    «Zoë» met the old mayor. She thanked …
`
	if stdout, _ := runEvaluation(t, exitDone, "", "errors", scoringKey, scoringResponse); stdout != want {
		t.Errorf("got\n%s", stdout)
	}
}

func TestErrorsJSON(t *testing.T) {
	type mention struct {
		Start, End int
		Text       string
	}
	got := decodeEvaluation[struct {
		Counts   map[string]int
		Examples []struct {
			Class    string
			Mentions []mention
		}
	}](t, "errors", scoringKey, scoringResponse, "--singletons")
	want := map[string]int{
		"span": 1, "conflated_entities": 0, "extra_mention": 0, "extra_entity": 0,
		"divided_entity": 0, "missing_mention": 1, "missing_entity": 1,
	}
	if !maps.Equal(got.Counts, want) {
		t.Errorf("the counts are %v", got.Counts)
	}
	// The offsets count code points, and "Zoë" comes first.
	if e := got.Examples[0]; e.Class != "span" || e.Mentions[0] != (mention{12, 21, "old mayor"}) {
		t.Errorf("the first example is %+v", e)
	}
}

func TestErrorsPage(t *testing.T) {
	stdout, _ := runEvaluation(t, exitDone, "", "errors", scoringKey, scoringResponse, "--to", "html")
	if !strings.HasPrefix(stdout, "<!DOCTYPE html>") || !strings.Contains(stdout, "2 coreference errors") {
		t.Errorf("got\n%.500s", stdout)
	}
	path := filepath.Join(t.TempDir(), "errors.html")
	runEvaluation(t, exitDone, "", "errors", scoringKey, scoringResponse, "-o", path)
	if data, err := os.ReadFile(path); err != nil || string(data) != stdout {
		t.Errorf("the name after -o did not imply the page: %v", err)
	}
}

func TestErrorsCannotDriveATerminal(t *testing.T) {
	const document = `{"id": "a\u001b[2J", "text": "Ana \u001b[2J saw herself"`
	key := writeEvaluationInput(t, "key.jsonl",
		document+`, "entities": [{"mentions": [{"start": 0, "end": 3}, {"start": 13, "end": 20}]}]}`)
	stdout, _ := runEvaluation(t, exitDone, document+"}", "errors", key, "-")
	if !strings.Contains(stdout, "«herself»") || strings.Contains(stdout, "\x1b") {
		t.Errorf("got %q", stdout)
	}
}
