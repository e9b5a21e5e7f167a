package main

import (
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestRedactionHidesEveryFormOfANameAndIsUndone(t *testing.T) {
	for text, want := range map[string]string{
		"Ana Ruiz lost her key. It is red, says Ruiz.":      "PERSON_1 lost PERSON_1's key. It is red, says PERSON_1.",
		"Elizabeth Brown has a brown dog. Liz rang.":        "PERSON_1 has a brown dog. PERSON_1 rang.",
		"Mr. Okafor met Mrs. Okafor.":                       "PERSON_1 met PERSON_2.",
		"Dr. J. R. van der Berg-Osei spoke.":                "PERSON_1 spoke.",
		"I met Will Harris today. Will you call Harris?":    "I met PERSON_1 today. Will you call PERSON_1?",
		"Ask Zoë Haddad: see /team/zoe-haddad.":             "Ask PERSON_1: see /team/PERSON_1.",
		"Write to a.b@example.org, @ab_7 or 14 Elm Street.": "Write to EMAIL_1, ADDRESS_1 or ADDRESS_2.",
		"PERSON_1 met Leo Roth.\r\n":                        "PERSON_1 met PERSON_2.\r\n",
	} {
		workIn(t, map[string]string{"a.txt": text})
		invoke(t, "", "rewrite a.txt --redact person --min-confidence 0 --redaction-table table").
			mustBe(t, outcome{out: want})
		invoke(t, want, "restore --redaction-table table").mustBe(t, outcome{out: text})
	}
}

func TestOtherTypesAreRedactedOnlyWhenChosen(t *testing.T) {
	const text = "Ana Ruiz flew to France."
	invoke(t, text, "rewrite --redact place").mustBe(t, outcome{out: "Ana Ruiz flew to PLACE_1."})
	invoke(t, text, "rewrite --redact person,place").mustBe(t, outcome{out: "PERSON_1 flew to PLACE_1."})
}

func TestNoKeyShowsAHiddenName(t *testing.T) {
	name := regexp.MustCompile(`(?i)noor|haddad|varga|kestrel`)
	for _, line := range []string{
		`{"id": "noor-haddad", "text": "“I left,” said Noor Haddad.", "user": "nhaddad92", ` +
			`"by": {"Haddad": ["N\u006for"]}, "options": {"explain": true, "profiles": true}}`,
		`{"turns": [{"speaker": "Varga", "text": "I am late."}], "options": {"dialogue": true}}`,
		`{"text": "Where is she?", "context": [{"role": "user", "content": "Who is Ilse Varga?"}]}`,
		`{"text": "NH rang. She left.", "options": {"hints": {"entities": [{"id": "kestrel", "aliases": ["Noor Haddad", ` +
			`"NH"], "type": "person"}]}}}`,
		`{"doc_key": "haddad", "sentences": [["Noor", "Haddad", "left"]], "speakers": [["Varga", "Varga", "Varga"]]}`,
		`{"text": "<p>Noor <b>Haddad</b> <a href=\"/haddad\">left</a>.</p><p>She rang.</p>"}`,
		`{"text": 7, "body": "Noor Haddad"}`,
		`{"text": "Noor Haddad left.", "copy": "Noor Haddad left.", "options": {"offsets": "lines"}}`,
	} {
		for _, flags := range []string{"", " --chunk-size 30 --annotate"} {
			if got := invoke(t, line, "rewrite --min-confidence 0 --redact person"+flags); got.out == "" ||
				name.MatchString(got.out) {
				t.Errorf("%s%s gives %+v", line, flags, got)
			}
		}
	}
	const own = `{"text": 7, "body": "Noor Haddad", "options": {"redact": "person"}}` + "\n" +
		`{"text": "Noor Haddad left.", "options": {"redact": ["person"]}}`
	for _, command := range []string{"rewrite", "resolve"} {
		if got := invoke(t, own, command); strings.Count(got.out, "\n") != 2 || name.MatchString(got.out) {
			t.Errorf("%s gives %+v", command, got)
		}
	}
}

func TestAKeyThatIsAnOrdinaryWordStays(t *testing.T) {
	got := invoke(t, `{"text": "Larry Page left.", "page": {"page_size": "Page"}}`, "rewrite --redact person")
	if !strings.Contains(got.out, `"page":{"page_size":"PERSON_1"}`) {
		t.Errorf("got %+v", got)
	}
}

func TestTheTableIsPrivateAndReplacesNothing(t *testing.T) {
	workIn(t, map[string]string{"in/a.txt": "Ana Ruiz left.", "in/b.txt": "Leo Roth left.", "mine": "keep"})
	for _, flags := range []string{
		"--to jsonl --redaction-table mine", "--to jsonl --redaction-table out -o out", "--redaction-table out",
		"--to jsonl --redaction-table out.partial -o out", "--redact people",
	} {
		got := invoke(t, "", "rewrite in --redact person "+flags)
		if files, _ := os.ReadDir("."); got.status != exitUsage || len(files) != 2 {
			t.Errorf("%s: got %+v, and the files %v", flags, got, files)
		}
	}
	fileHolds(t, "mine", "keep")

	invoke(t, "", "rewrite in --redact person --redaction-table in/table.jsonl -o out.jsonl").mustBe(t, outcome{})
	if info, err := os.Stat("in/table.jsonl"); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the table is %v, %v", info, err)
	}
	const restore = "restore --redaction-table in/table.jsonl"
	both := regexp.MustCompile(`Ana Ruiz left.*\n.*Leo Roth left`)
	if got := invoke(t, "", restore+" out.jsonl"); !both.MatchString(got.out) {
		t.Errorf("got %+v", got)
	}
	if got := invoke(t, "PERSON_1 left.", restore); got.status != exitFailed || !strings.Contains(got.err, "cannot tell") {
		t.Errorf("a text that fits two tables: got %+v", got)
	}
}

func TestRestoreNamesThePlaceholdersOfAnAnswer(t *testing.T) {
	workIn(t, nil)
	invoke(t, "Ana Ruiz left. Ruiz rang.", "rewrite --redact person --redaction-table table")
	invoke(t, `Ask Person\_1, not PERSON_12.`, "restore --redaction-table table").mustBe(t, outcome{
		out: "Ask Ana Ruiz, not PERSON_12.",
	})
}
