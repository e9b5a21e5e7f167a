package main

import (
	"maps"
	"os"
	"strings"
	"testing"

	"limeric/internal/app/batch"
)

func (got outcome) mustFail(t *testing.T, status int, message string) {
	t.Helper()
	if got.status != status || !strings.Contains(got.err, message) {
		t.Errorf("got %+v, want status %d and %q", got, status, message)
	}
}

func TestZstdIsReadAndWritten(t *testing.T) {
	const line = `{"id":1,"text":"Hi.","entities":[]}` + "\n"
	workIn(t, map[string]string{"in/.keep": ""})
	invoke(t, line+line, "convert -o in/a.jsonl.zst").mustBe(t, outcome{})
	invoke(t, "", "convert -o in/empty.jsonl.zst").mustBe(t, outcome{})
	if got := tree(t, "in/"); got["a.jsonl.zst"] != line+line {
		t.Errorf("got %q", got)
	}
	invoke(t, "", "convert in").mustBe(t, outcome{out: line + line})
	data, _ := os.ReadFile("in/a.jsonl.zst")
	invoke(t, string(data), "convert").mustBe(t, outcome{out: line + line})
	for _, cut := range []int{5, len(data) - 3} {
		invoke(t, string(data[:cut]), "convert").mustFail(t, exitFailed, "damaged zstd data")
	}

	invoke(t, "Hi.", "resolve --stream -o s.zst").mustBe(t, outcome{})
	if got, want := tree(t, ".")["s.zst"], invoke(t, "Hi.", "resolve --stream").out; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneRunAtATimeWritesAFile(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Hi.", "out.jsonl": "earlier"})
	unlock, err := batch.Lock("out.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	before := tree(t, ".")
	for _, command := range []string{"resolve a.txt", "resolve --stream a.txt"} {
		invoke(t, "", command+" -o out.jsonl").mustFail(t, exitFailed, "another run is writing it")
		if got := tree(t, "."); !maps.Equal(got, before) {
			t.Errorf("%s left %q", command, got)
		}
	}
}

func TestAStreamLeavesAnInterruptedBatchToGoOn(t *testing.T) {
	workIn(t, map[string]string{"in.jsonl": batchOf("")})
	runUntil(t, "e", "resolve in.jsonl -o x.jsonl")
	invoke(t, "Hi.", "resolve --stream -o x.jsonl").mustBe(t, outcome{})
	if _, resolved := runUntil(t, "", "resolve in.jsonl -o x.jsonl"); resolved != "e" {
		t.Errorf("resolved %q", resolved)
	}
}
