package main

import (
	"encoding/json"
	"errors"
	"testing"

	"limeric/internal/app/jsonapi"
	"limeric/internal/format/fault"
	"limeric/internal/papers/presets"
	"limeric/internal/testutil/modeltest"
)

// FuzzRequest reaches what the server and the Python package read: a document with its options and hints.
func FuzzRequest(f *testing.F) {
	for _, request := range []string{
		`{"id": 7, "text": "Zoë keeps a dog. She feeds it.", "context": "Ana left.", "options": {"singletons": true, ` +
			`"explain": true, "spans": true, "offsets": "utf16"}}`,
		`{"turns": [{"speaker": "Ana", "text": "I like your dog."}, {"speaker": 2, "text": "You do?"}], "options": ` +
			`{"dialogue": true, "once-per": "sentence", "min-confidence": 0}}`,
		`{"text": "NH called. She will be late.", "options": {"hints": {"entities": [{"id": "a", "aliases": ["NH"], ` +
			`"pronouns": "she/her", "type": "person", "mentions": [{"start": 11, "end": 14}]}]}}}`,
		`{"doc_key": "nw/a", "sentences": [["Ana", "left", "."], ["She", "ran"]], "speakers": [["-", "-", "-"], ["a", ` +
			`"a"]], "clusters": [[[0, 0], [3, 3]]], "options": {"mentions": "given"}}`,
	} {
		f.Add([]byte(request))
	}
	s, err := (&modelFlags{Model: modeltest.Small(f)[0]}).service(1)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, request []byte) {
		for _, op := range []jsonapi.Operation{jsonapi.Resolve, jsonapi.Rewrite} {
			answer, err := (&jsonapi.Answerer{Service: s}).Answer(t.Context(), op, jsonapi.Request{Object: request})
			failure, ok := errors.AsType[*fault.Error](err)
			if err != nil && (!ok || failure.Code == fault.Internal) || !json.Valid(answer.Line) {
				t.Fatalf("%s gave %s (%v)", op, answer.Line, err)
			}
		}
	})
}

// A configuration that is accepted prints as one that is.
func FuzzConfiguration(f *testing.F) {
	f.Add([]byte(`{"preset": "thesis-6", "add": ["competition/stack-first", "pair.same-verb-pair-50.*"], "remove": ` +
		`["lexicalised/text"], "prefixes": ["kind"], "epochs": 2}`))
	f.Add([]byte(`{"preset": "pair-all", "variance": 10, "best_first": true, "window": 5}`))
	f.Add([]byte(`{"features": ["pair.exact-match"], "least_uses": 1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var config presets.Config
		if decodeConfig(data, &config) != nil {
			return
		}
		if recipe, err := config.Recipe(); err == nil {
			if _, err := presets.ConfigOf(recipe).Recipe(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
