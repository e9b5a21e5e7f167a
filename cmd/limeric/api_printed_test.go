package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// printedNames lists the keys of the JSON that no schema describes, from what the commands print.
func printedNames(t *testing.T) (lines []string) {
	const (
		pair = "testdata/scoring/key.conllu testdata/scoring/response.jsonl"
		wino = `{"id": "nw/dev_type2/not_stereotype//0", "sentences": [["Nurses", "know", "they", "help"]], "clusters": ` +
			`[[[0, 0], [2, 2]]]}`
		text = "Ms. Reyes met Tom Hale. They talked.\n\n\"I like your dog, Tom,\" she said.\n\nAna smiled. Ana sat.\n\nAna " +
			"Reyes left.\n"
	)
	winoKey := writeEvaluationInput(t, "key.jsonl", wino)
	for _, c := range []struct{ stdin, commandLine string }{
		{"", "score --json --by genre --by document --match head " + pair},
		{"", "score --json testdata/scoring/gap.tsv testdata/scoring/gap-response.jsonl"},
		{wino, "score --json " + winoKey + " -"},
		{"", "errors --json " + pair},
		{"", "compare --json " + pair + " testdata/scoring/key.conllu"},
		{text, "resolve --stream --spans"},
	} {
		got := invoke(t, c.stdin, c.commandLine)
		if got.status != exitDone {
			t.Fatalf("%s: %s", c.commandLine, got.err)
		}
		for line := range strings.Lines(got.out) {
			var object map[string]any
			if err := json.Unmarshal([]byte(line), &object); err != nil {
				t.Fatalf("%s: %v", c.commandLine, err)
			}
			name := "report " + strings.Fields(c.commandLine)[0]
			if kind, ok := object["record"].(string); ok {
				name = "record " + kind
			}
			lines = append(lines, keysOf(name, object)...)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func keysOf(path string, value any) (keys []string) {
	switch v := value.(type) {
	case map[string]any:
		for key, inner := range v {
			keys = append(append(keys, path+"."+key), keysOf(path+"."+key, inner)...)
		}
	case []any:
		for _, inner := range v {
			keys = append(keys, keysOf(path, inner)...)
		}
	}
	return keys
}
