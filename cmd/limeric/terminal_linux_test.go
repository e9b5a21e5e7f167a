package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"limeric/internal/format"
)

// onTerminal runs a script whose output and messages go to a terminal, and returns what that got.
func onTerminal(t *testing.T, script string) string {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	defer screen.Close()
	if err := unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	n, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if err != nil {
		t.Fatal(err)
	}
	line, err := os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "bash", "-c", script)
	command.Stdout, command.Stderr = line, line
	err = command.Start()
	line.Close()
	if err != nil {
		t.Fatal(err)
	}
	shown, _ := io.ReadAll(screen) // It ends in an error once the command has gone.
	_ = command.Wait()             // Failures are among what is shown.
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestControlCharactersDoNotReachATerminal(t *testing.T) {
	onPath(t)
	const controls = "\x1b]0;title\a\x1b[2J\u009b2J\x7f\b\u202e"
	const name = "Zed" + controls
	text := name + " lost his key.\rHe said, \"I am " + controls + " late.\""
	document, _ := json.Marshal(map[string]any{"id": name,
		"turns": []any{map[string]string{"speaker": name, "text": text}}, "entities": []any{
			map[string]any{
				"type": name, "mentions": []any{map[string]int{"start": 0, "end": 20}, map[string]int{"start": 29, "end": 32}},
			},
		}})
	broken, _ := json.Marshal(map[string]any{"id": name, "text": "", "options": map[string]int{name: 1}})
	workIn(t, map[string]string{
		"in.jsonl": string(document), "broken.jsonl": string(broken), "texts/" + name + ".txt": text,
		"texts/" + name + ".skipped": "",
	})
	t.Setenv("NAME", name)
	t.Setenv("TERM", "xterm")

	scripts := []string{
		"resolve texts", "resolve --explain in.jsonl", "resolve --stream texts", "resolve in.jsonl -o /dev/stdout",
		"resolve broken.jsonl",
		"rewrite texts", "rewrite in.jsonl", `resolve "$NAME"`, `resolve "--$NAME"`, `resolve --model "$NAME"`,
		`train --print-config --resources "$NAME"`,
		"score in.jsonl in.jsonl --by document", "score in.jsonl in.jsonl --by document --json",
		"score in.jsonl in.jsonl --by document --json -o /dev/stdout",
	}
	for _, to := range format.Writable() {
		if to != "brat" && to != "ptb" {
			scripts = append(scripts, "resolve --singletons in.jsonl --to "+to)
		}
	}
	// Colour, and the progress bar's return to the start of its line, are the command's own.
	own, control := regexp.MustCompile(`\x1b\[[\d;]*m|\r[^\n]*?\r`), regexp.MustCompile(`[^\P{Cc}\t\n]|\x{202e}`)
	for _, script := range scripts {
		shown := onTerminal(t, "limeric "+script)
		if !strings.Contains(strings.ToLower(shown), "zed") {
			t.Errorf("%s shows nothing of the text:\n%q", script, shown)
		}
		if found := control.FindAllString(own.ReplaceAllString(shown, ""), -1); found != nil {
			t.Errorf("%s sends %q", script, found)
		}
	}
}
