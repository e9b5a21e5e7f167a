package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what a user sees of a command.
type outcome struct {
	status   int
	out, err string
}

func invoke(t *testing.T, stdin, commandLine string) outcome {
	t.Helper()
	var out, err strings.Builder
	status := run(t.Context(), strings.Fields(commandLine), &streams{in: strings.NewReader(stdin), out: &out, err: &err})
	return outcome{status, out.String(), err.String()}
}

func (got outcome) mustBe(t *testing.T, want outcome) {
	t.Helper()
	if got != want {
		t.Errorf("got status %d\n%s%s\nwant status %d\n%s%s", got.status, got.out, got.err, want.status, want.out, want.err)
	}
}

// workIn moves the test to a new folder with the files.
func workIn(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func fileHolds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestWrongUsage(t *testing.T) {
	workIn(t, map[string]string{"in/a.txt": "a"})
	for commandLine, want := range map[string]string{
		"":                               "Usage: limeric <command>",
		"convert --bogus":                "unknown flag --bogus",
		"convert --from pdf":             `unknown input format "pdf": choose from text, jsonl`,
		"convert --to muc":               `unknown output format "muc": choose from pretty, text`,
		"convert --offsets words":        "--offsets must be one of",
		"convert --jobs=-1":              "--jobs must be between",
		"convert --to brat":              "name a folder with -o",
		"convert in/a.txt -o ./in/a.txt": "would overwrite an input",
		"convert in -o in/a.txt":         "would overwrite an input",
		"resolve --to ptb":               "ptb has no place for entities",
	} {
		if got := invoke(t, "", commandLine); got.status != exitUsage || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("%q: got %+v, want %q", commandLine, got, want)
		}
	}
	fileHolds(t, "in/a.txt", "a")
}

func TestHelpSucceeds(t *testing.T) {
	if got := invoke(t, "", "resolve --help"); got.status != exitDone || got.err != "" || !strings.Contains(got.out, "limeric resolve story.txt") {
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
	if got := invoke(t, "", "convert missing.txt -o out.jsonl"); got.status != exitFailed || strings.Count(got.err, "\n") != 1 {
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
	invoke(t, "", "convert --from conllu out.conllu.gz --to text -o -").mustBe(t, outcome{exitDone, "Hi\n", "limeric: left out what text cannot hold: words and sentences\n"})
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
