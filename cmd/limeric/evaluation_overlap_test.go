package main

import (
	"strings"
	"testing"
)

func TestScoringTrainingDocumentsGetsAWarning(t *testing.T) {
	const rest = `", "text": "Ana lost her key.", ` +
		`"entities": [{"mentions": [{"start": 0, "end": 3}, {"start": 9, "end": 12}]}]}` + "\n"
	workIn(t, map[string]string{
		"seen.jsonl": `{"id": "2489_moby_dick` + rest + `{"id": "new` + rest,
		"new.jsonl":  `{"id": "new` + rest,
	})
	for commandLine, want := range map[string]string{
		"score seen.jsonl seen.jsonl": "1 of the key's 2 documents, such as 2489_moby_dick, are in the " +
			"training data of fast and accurate",
		"errors seen.jsonl seen.jsonl --model accurate": "in the training data of accurate:",
		"compare seen.jsonl seen.jsonl seen.jsonl":      "in the training data of fast",
		"score new.jsonl new.jsonl":                     "",
	} {
		if got := invoke(
			t,
			"",
			commandLine,
		); got.status != exitDone || !strings.Contains(got.err, want) ||
			want == "" && got.err != "" {
			t.Errorf("%s: status %d, %s", commandLine, got.status, got.err)
		}
	}
}
