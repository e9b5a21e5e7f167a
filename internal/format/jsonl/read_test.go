package jsonl_test

import (
	"encoding/json"
	"strings"
	"testing"

	"limeric/internal/format/jsonl"
	"limeric/internal/format/source"
)

// FuzzItems wants a document or a failure for each item of an array, and valid JSON of each.
func FuzzItems(f *testing.F) {
	for _, seed := range []string{
		`[{"text":"a"},"b",3,[4]]`, "{\n\"a\":{\"b\":\"c\"}}\n[]", `[{"text":"a"},]`, `["a"}`, "[\n\"a\" \"b\"]",
	} {
		f.Add(seed, "")
		f.Add(seed, "a.b")
	}
	f.Fuzz(func(t *testing.T, input, field string) {
		file, err := source.Options{Encoding: "utf-8"}.New("a.json", strings.NewReader(input))
		if err != nil {
			return
		}
		n := 0
		for d, err := range jsonl.Read(file, "", field) {
			if n++; err == nil && !json.Valid(jsonl.Encode(d, "")) {
				t.Errorf("got %s", jsonl.Encode(d, ""))
			}
		}
		var items []json.RawMessage
		if json.Unmarshal([]byte(input), &items) == nil && items != nil && n != len(items) {
			t.Errorf("got %d items, want %d", n, len(items))
		}
	})
}
