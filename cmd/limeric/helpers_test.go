package main

import (
	"encoding/json"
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

func execute(tb testing.TB, stdin string, args ...string) outcome {
	tb.Helper()
	var out, err strings.Builder
	status := run(tb.Context(), args, &streams{in: strings.NewReader(stdin), out: &out, err: &err})
	return outcome{status, out.String(), err.String()}
}

// invoke is execute for arguments that hold no space.
func invoke(tb testing.TB, stdin, commandLine string) outcome {
	tb.Helper()
	return execute(tb, stdin, strings.Fields(commandLine)...)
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

// runEvaluation runs a command line, which must end with the given status.
func runEvaluation(tb testing.TB, status int, stdin string, args ...string) (stdout, stderr string) {
	tb.Helper()
	got := execute(tb, stdin, args...)
	if got.status != status {
		tb.Fatalf("%v: exit status %d, want %d\n%s", args, got.status, status, got.err)
	}
	return got.out, got.err
}

// decodeEvaluation runs a command line with --json and decodes what it prints.
func decodeEvaluation[T any](tb testing.TB, args ...string) (report T) {
	tb.Helper()
	stdout, _ := runEvaluation(tb, exitDone, "", append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		tb.Fatalf("%v: %v", args, err)
	}
	return report
}

// writeEvaluationInput returns the path of a new file.
func writeEvaluationInput(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}
