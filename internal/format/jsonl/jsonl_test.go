package jsonl_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/position"
)

func decode(t *testing.T, object string) *doc.Document {
	t.Helper()
	d, err := jsonl.Decode([]byte(object), jsonl.DecodeOptions{ID: "fallback"})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestKeysPassThrough(t *testing.T) {
	for in, want := range map[string]string{
		`{"z": [1e400, 0.10], "text": "<a>", "id": 123456789012345678901, "a": ` +
			`{"é": null}}`: `{"id":123456789012345678901,"z":[1e400,0.10],"text":"<a>","a":{"é":null},"entities":[]}`,
		"{\n \"text\": \"\"\n}":    `{"id":"fallback","text":"","entities":[]}`,
		`{"id": "7", "text": "a"}`: `{"id":"7","text":"a","entities":[]}`,
		`{"doc_key": "k", "sentences": [["-LRB-", "a"], ["b"]]}`: `{"id":"k","doc_key":"k","sentences":[["-LRB-","a"],` +
			`["b"]],"text":"-LRB- a\nb","clusters":[],"entities":[]}`,
	} {
		if got := string(jsonl.Encode(decode(t, in), "")); got != want+"\n" {
			t.Errorf("%s:\n got %swant %s", in, got, want)
		}
	}
}

func TestEntities(t *testing.T) {
	d := &doc.Document{ID: "a", Text: "Priya lost her hat.", Entities: []doc.Entity{{
		Name: "Priya", Type: "person", Number: "singular", Mentions: []doc.Mention{
			{Span: doc.Span{End: 5}, Kind: doc.KindName},
			{Span: doc.Span{Start: 11, End: 14}, Kind: doc.KindPronoun, Confidence: 0.970001},
		},
	}}}
	const want = `{"id":"a","text":"Priya lost her ` +
		`hat.","entities":[{"id":0,"name":"Priya","type":"person","gender":null,"number":"singular","mentions":[` +
		`{"start":0,"end":5,"text":"Priya","kind":"name","sentence":0},{"start":11,"end":14,"text":"her","kind":"pronoun",` +
		`"sentence":0,"confidence":0.97}]}]}` + "\n"
	for _, d := range []*doc.Document{d, decode(t, want)} {
		if got := string(jsonl.Encode(d, "")); got != want {
			t.Errorf("\n got %swant %s", got, want)
		}
	}
}

func TestOffsets(t *testing.T) {
	she := doc.Span{Start: 7, End: 10}
	for unit, start := range map[position.Unit]int{position.CodePoints: 3, position.UTF16: 4, position.Bytes: 7} {
		flagged := decode(t, `{"text": "😀é she"}`)
		own := decode(t, `{"text": "😀é she", "options": {"offsets": "`+string(unit)+`"}}`)
		flagged.Entities = []doc.Entity{{Mentions: []doc.Mention{{Span: she}}}}
		own.Entities = flagged.Entities
		for _, out := range []string{string(jsonl.Encode(flagged, unit)), string(jsonl.Encode(own, position.Bytes))} {
			if !strings.Contains(out, fmt.Sprintf(`"start":%d,"end":%d`, start, start+3)) {
				t.Errorf("%s: %s", unit, out)
			}
			if got := decode(t, out).Entities[0].Mentions[0].Span; got != she {
				t.Errorf("%s: read back as %v", unit, got)
			}
		}
	}
}

func TestAFailureKeepsItsID(t *testing.T) {
	_, err := jsonl.Decode([]byte(`{"id": 7, "text": 1}`), jsonl.DecodeOptions{})
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	const want = `{"id":7,"error":{"code":"malformed","message":"7: \"text\" must be a string"}}` + "\n"
	if got := string(jsonl.EncodeError(failure)); got != want {
		t.Errorf("\n got %swant %s", got, want)
	}
}
