package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// The hints make the entities the same for any model.
const (
	talePartOne = "One\n\nZoë lost her key.\n\n"
	talePartTwo = "=Two\n\n“I am late, Leo,” said Zoë."
	taleHints   = `{"entities": [{"id": 1, "aliases": "Zoë", "type": "person"},
		{"id": 2, "aliases": "Leo", "type": "person"}]}`
)

func workOnTale(t *testing.T) {
	t.Helper()
	text, _ := json.Marshal(talePartOne + talePartTwo)
	one, two := len([]rune(talePartOne)), len([]rune(talePartTwo))
	workIn(t, map[string]string{"tale.jsonl": fmt.Sprintf(`{"id": "@tale", "text": %s, "options": {"hints": %s}, `+
		`"chapters": [{"chapter": 0, "start": 0, "end": %d, "title": "One"}, `+
		`{"chapter": 1, "start": %[3]d, "end": %d, "title": "=Two"}]}`, text, taleHints, one, one+two)})
}

func TestTablesAndNetworksOfCharacters(t *testing.T) {
	workOnTale(t)
	for flags, wants := range map[string][]string{
		"--to quotations": {"'@tale,30,47,\"“I am late, Leo,”\",0,Zoë,1,Leo,", ",1,'=Two\n"},
		"--to profiles":   {"'@tale,0,Zoë,person,feminine,agent,lose,1\n", ",possession,key,1\n", ",modifier,late,1\n"},
		"--to csv":        {",5,8,Zoë,name,1,,0\n", ",42,45,Leo,name,3,,1\n"},
		"--to gexf":       {`<node id="1" label="Leo">`, `source="0" target="1" weight="2"`},
		"--to graphml":    {`<data key="quotations">1</data><data key="paragraphs">1</data>`},
		"--profiles":      {`"profile":[{"role":"agent","word":"lose","count":1}`},
		"--network":       {`"network":[{"source":0,"target":1,"quotations":1,"paragraphs":1},{"source":1,`},
	} {
		got := invoke(t, "", "resolve tale.jsonl "+flags)
		for _, want := range wants {
			if !strings.Contains(got.out, want) {
				t.Errorf("%s: no %q in %+v", flags, want, got)
			}
		}
	}
	if got := invoke(t, "", "resolve tale.jsonl"); strings.Contains(got.out, `"profile"`) ||
		strings.Contains(got.out, `"network"`) {
		t.Errorf("nobody asked: %s", got.out)
	}
	for _, flags := range []string{"--profiles --to conllu", "--network --to csv", "--profiles --stream"} {
		if got := invoke(t, "", "resolve tale.jsonl "+flags); got.status != exitUsage {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
	invoke(t, "", "resolve tale.jsonl --to quotations -o q.tsv").mustBe(t, outcome{})
	if table, _ := os.ReadFile("q.tsv"); !strings.Contains(string(table), "title\n'@tale\t30\t47\t") {
		t.Errorf("got %q", table)
	}
	invoke(t, "", "resolve tale.jsonl -o n.gexf").mustBe(t, outcome{})
	fileHolds(t, "n.gexf", invoke(t, "", "resolve tale.jsonl --to gexf").out)
}

func TestOneResultConvertsToEveryExport(t *testing.T) {
	workOnTale(t)
	saved := invoke(t, "", "resolve tale.jsonl --profiles --network --offsets bytes")
	for _, to := range []string{"quotations", "profiles", "csv", "gexf", "graphml", "html"} {
		invoke(t, saved.out, "convert --to "+to).mustBe(t, invoke(t, "", "resolve tale.jsonl --to "+to))
	}
	invoke(t, saved.out, "resolve --profiles --network --offsets bytes").mustBe(t, saved)
	if again := invoke(t, saved.out, "convert --offsets bytes"); strings.Contains(again.out, "limeric_") {
		t.Errorf("a key is there twice: %s", again.out)
	}
	plain := invoke(t, "", "resolve tale.jsonl")
	if got := invoke(t, plain.out, "convert --to profiles"); !strings.Contains(got.err, "with --profiles") {
		t.Errorf("got %+v", got)
	}
	moved := strings.Replace(plain.out, `"start":30,"end":47`, `"start":29,"end":47`, 1)
	if got := invoke(t, moved, "convert --to quotations"); !strings.Contains(got.err, "quotations[0]: span 29-47") {
		t.Errorf("got %+v", got)
	}
}

func TestAPageHasTheDocumentsThatFailed(t *testing.T) {
	for _, good := range []string{"", `{"text": "Ana ran."}`} {
		got := invoke(t, `{"id": "bad", "text": 1}`+"\n"+good, "resolve --to html")
		if got.status != exitFailed ||
			!strings.HasPrefix(got.out, "<!DOCTYPE") || !strings.HasSuffix(got.out, "</html>\n") ||
			!strings.Contains(got.out, `data-id="bad" data-error="&lt;stdin&gt;:1: &#34;text&#34; must be a string"`) {
			t.Errorf("got status %d, %s%.200s", got.status, got.err, got.out)
		}
	}
}
