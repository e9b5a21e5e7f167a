package main

import (
	"strings"
	"testing"
)

func TestHintsOfAFileAndOfADocument(t *testing.T) {
	workIn(t, map[string]string{
		"staff.json": `{"entities": [{"id": 17, "aliases": "NH"}]}`,
		"twice.json": `{"entities": [{"id": 1, "aliases": "A"}, {"id": 2, "aliases": "A"}]}`,
		"spans.json": `{"mentions": [{"start": 0, "end": 1}]}`,
	})
	const text = `{"text": "😀 NH met Dr. Osei.", "options": `
	for _, c := range []struct{ flags, options, want string }{
		{"--hints staff.json", `{}`, `"hint_id":17,`},
		{"--hints staff.json", `{"spans": true, "hints": {"entities": [{"id": "o", "mentions": [{"start": 9, "end": 17}]}]}}`,
			`"name_span":{"start":13,"end":17}`},
		{"--hints staff.json", `{"hints": {"entities": [{"id": "o", "aliases": ["NH"]}]}}`, `"code":"invalid_option"`},
		{"", `{"hints": {"mentions": [{"start": 9, "end": 99}]}}`, `span 9-99 is outside the text`},
		{"", `{"hints": {"entities": [{"id": 1, "names": ["NH"]}]}}`, `unknown key \"names\"`},
		{"", `{"hints": "staff.json"}`, `expected an object`},
		{"--hints twice.json", `{}`, `twice.json: hints: "1" and "2" both have the alias "A"`},
		{"--hints spans.json", `{}`, `spans belong to one document`},
	} {
		if got := invoke(t, text+c.options+"}", "resolve "+c.flags); !strings.Contains(got.out+got.err, c.want) {
			t.Errorf("%s %s: got %+v, want %s", c.flags, c.options, got, c.want)
		}
	}
}

func TestFindingsReplaceOursAndSpareTheUsers(t *testing.T) {
	first := invoke(t, `{"text": "\"I agree,\" said Nadia.", "decisions": ["approved"]}`, "resolve --explain")
	if !strings.Contains(first.out, `"decisions":["approved"]`) ||
		!strings.Contains(first.out, `"limeric_decisions":[{`) || !strings.Contains(first.out, `"quotations":[{`) {
		t.Fatalf("got %+v", first)
	}
	invoke(t, first.out, "resolve --explain").mustBe(t, first)
	if again := invoke(t, first.out, "resolve"); strings.Contains(again.out, "limeric_decisions") {
		t.Errorf("old decisions stay: %s", again.out)
	}
}

func TestExplainInWords(t *testing.T) {
	got := invoke(t, "Mr. Hale met Mrs. Roth. She \x1b[2J smiled.", "resolve --explain --to pretty")
	for _, want := range []string{
		"[She]", "This refers to “Mrs. Roth”, who ", "ruled out  “Mr. Hale”: the text shows different genders",
	} {
		if !strings.Contains(got.out, want) || strings.Contains(got.out, "\x1b") {
			t.Errorf("no %q in %s", want, got.out)
		}
	}
	if got := invoke(t, "", "resolve --explain --to conllu"); got.status != exitUsage {
		t.Errorf("got %+v", got)
	}
}
