package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

func TestWrongUsage(t *testing.T) {
	workIn(t, map[string]string{"in/a.txt": "a", "my.json": "{}"})
	for commandLine, want := range map[string]string{
		"":                                   "Usage: limeric <command>",
		"convert --bogus":                    "unknown flag --bogus",
		"convert --from pdf":                 `unknown input format "pdf": choose from text, jsonl`,
		"convert --to muc":                   `unknown output format "muc": choose from pretty, text`,
		"convert --offsets words":            "--offsets must be one of",
		"convert --jobs=-1":                  "--jobs must be between",
		"convert --to brat":                  "name a folder with -o",
		"convert in/a.txt -o ./in/a.txt":     "would overwrite an input",
		"convert in -o in/a.txt":             "would overwrite an input",
		"resolve --hints my.json -o my.json": "would overwrite an input",
		"resolve --model my.json -o my.json": "would overwrite an input",
		"convert in --to brat -o in/new/out": "inside a folder that is being read",
		"convert . --to brat -o out/":        "inside a folder that is being read",
		"convert in/a.txt -o a.ann.gz":       "cannot be compressed",
		"induce in -o -":                     "-o must name a folder",
		"train in -o -":                      "name the model to write",
		"bogus":                              `Run "limeric --help"`,
		"study heads --bogus":                `Run "limeric study heads --help"`,
		"serve --queue=-1":                   `Run "limeric serve --help"`,
		"resolve --to ptb":                   "ptb has no place for entities",
	} {
		if got := invoke(t, "", commandLine); got.status != exitUsage || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("%q: got %+v, want %q", commandLine, got, want)
		}
	}
	fileHolds(t, "in/a.txt", "a")
}

func TestHelpSucceeds(t *testing.T) {
	got := invoke(t, "", "resolve --help")
	if got.status != exitDone || got.err != "" || !strings.Contains(got.out, "limeric resolve story.txt") {
		t.Errorf("got %+v", got)
	}
}

func TestABadDocumentKeepsItsLine(t *testing.T) {
	invoke(t, "{\"text\":\"a\"}\n{\"id\":2}\n{\"text\":\"c\"}\n", "convert").mustBe(t, outcome{exitFailed,
		`{"id":"-:1","text":"a","entities":[]}
{"id":2,"error":{"code":"malformed","message":"<stdin>:2: the document has no \"text\", \"turns\" or \"sentences\""}}
{"id":"-:3","text":"c","entities":[]}
`, `limeric: <stdin>:2: the document has no "text", "turns" or "sentences"
limeric: 1 of 3 documents failed
`})
}

func TestAFailedRunLeavesTheOutputAlone(t *testing.T) {
	workIn(t, map[string]string{"out.jsonl": "earlier", "a.txt": "a"})
	got := invoke(t, "", "convert missing.txt -o out.jsonl")
	if got.status != exitFailed || strings.Count(got.err, "\n") != 1 {
		t.Errorf("got %+v, want one message", got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var messages strings.Builder
	status := run(ctx, []string{"convert", "a.txt", "-o", "out.jsonl"}, &streams{out: io.Discard, err: &messages})
	outcome{status: status, err: messages.String()}.mustBe(t, outcome{exitFailed, "", "limeric: interrupted\n"})
	fileHolds(t, "out.jsonl", "earlier")
	if left, _ := os.ReadDir("."); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestTheOutputsNameChoosesItsFormat(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Hi"})
	invoke(t, "", "convert a.txt -o out.conllu.gz").mustBe(t, outcome{})
	if data, _ := os.ReadFile("out.conllu.gz"); !strings.HasPrefix(string(data), "\x1f\x8b") {
		t.Errorf("out.conllu.gz holds %q", data)
	}
	invoke(t, "", "convert --from conllu out.conllu.gz --to text -o -").mustBe(t, outcome{
		exitDone, "Hi\n", "limeric: left out what text cannot hold: words and sentences\n",
	})
}

func TestColourIsForTerminalsOrOnRequest(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	for flag, want := range map[string]bool{"auto": false, "never": false, "always": true} {
		if got := invoke(t, "Hi", "convert --to pretty --color "+flag); strings.Contains(got.out, "\x1b[") != want {
			t.Errorf("--color %s: got %q", flag, got.out)
		}
	}
}

func TestEachLineIsAnsweredBeforeTheNextIsSent(t *testing.T) {
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	go func() {
		run(t.Context(), []string{"convert"}, &streams{in: in, out: out, err: io.Discard})
		out.Close()
	}()
	defer requests.Close()
	lines := bufio.NewScanner(answers)
	for i := range 2 {
		fmt.Fprintf(requests, "{\"id\": %d, \"text\": \"\"}\n", i)
		if want := fmt.Sprintf(`{"id":%d,"text":"","entities":[]}`, i); !lines.Scan() || lines.Text() != want {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
	}
}

func TestBratCanGoBesideItsTexts(t *testing.T) {
	workIn(t, map[string]string{"in/a.txt": "a"})
	invoke(t, "", "convert in --to brat -o in/").mustBe(t, outcome{})
	fileHolds(t, "in/a.ann", "")
}

func TestABuiltInModelsNameIsNoInput(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Rain fell.", "fast": "earlier"})
	invoke(t, "", "rewrite a.txt --model fast -o fast").mustBe(t, outcome{})
	fileHolds(t, "fast", "Rain fell.")
}
