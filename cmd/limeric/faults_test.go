//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const earlier = "what an earlier run wrote\n"

// annotatedBatch is n documents, of which 200 give more output than a pipe holds.
func annotatedBatch(n int) string {
	const line = `{"text": "Noor repairs violins. She works alone, in a small workshop behind the old station.", ` +
		`"entities": [{"mentions": [{"start": 0, "end": 4}, {"start": 22, "end": 25}]}]}` + "\n"
	return strings.Repeat(line, n)
}

// folderHolds checks the names in the working folder, hidden ones too.
func folderHolds(t *testing.T, want ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

// The limit on a file's size fails a write part of the way through, as a full disk does.
func TestAFullDiskLeavesTheEarlierFile(t *testing.T) {
	onPath(t)
	for command, out := range map[string]string{
		"resolve in.jsonl -o":                      "out.jsonl",
		"resolve in.jsonl --to conllu -o":          "out.gz",
		"rewrite in.jsonl -o":                      "out.jsonl",
		"resolve --stream story.txt -o":            "out.jsonl",
		"errors in.jsonl in.jsonl -o":              "out.html",
		"train --preset pair-baseline in.jsonl -o": "out.limeric",
	} {
		t.Run(command, func(t *testing.T) {
			workIn(t, map[string]string{
				"in.jsonl": annotatedBatch(40), "story.txt": strings.Repeat("Noor came. She left. ", 40), out: earlier,
			})
			got := shell(t, "ulimit -f 1; limeric "+command+" "+out)
			if got.status != exitFailed || !strings.Contains(got.err, "limeric: cannot write "+out+": file too large") {
				t.Errorf("got %+v", got)
			}
			fileHolds(t, out, earlier)
			// With room again, the same command gives what an unbroken run does.
			got = shell(t, "limeric "+command+" "+out+" && limeric "+command+" whole."+out+" && cmp <(gzip -cdf "+out+
				") <(gzip -cdf whole."+out+")")
			if got.status != exitDone {
				t.Errorf("again: %+v", got)
			}
			folderHolds(t, "in.jsonl", out, "story.txt", "whole."+out)
		})
	}
}

func TestAFullStandardOutputFails(t *testing.T) {
	onPath(t)
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	workIn(t, map[string]string{"in.jsonl": annotatedBatch(2), "story.txt": "Noor came. She left."})
	for _, command := range []string{
		"resolve in.jsonl", "resolve --stream story.txt", "rewrite story.txt", "convert in.jsonl --to html",
		"score in.jsonl in.jsonl",
		"study heads in.jsonl", "train --print-config", "completion bash", "--version", "--help",
	} {
		got := shell(t, "limeric "+command+" > /dev/full")
		if got.status != exitFailed || !strings.Contains(got.err, "no space left") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestAClosedPipeEndsTheCommandQuietly(t *testing.T) {
	onPath(t)
	for _, command := range []string{
		`yes '{"text": "Noor came. She left."}' | limeric resolve`, "yes 'Noor came. She left.' | limeric resolve --stream",
	} {
		got := shell(t, command+` | head -n 1 | wc -l; echo "${PIPESTATUS[1]}"`)
		if !slices.Equal(strings.Fields(got.out), []string{"1", "141"}) || strings.Contains(got.err, "limeric") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestAFileThatTheShellOpenedIsAddedTo(t *testing.T) {
	onPath(t)
	workIn(t, map[string]string{"all.txt": earlier})
	shell(t, "echo Rain fell. | limeric rewrite -o /dev/stdout >> all.txt").mustBe(t, outcome{})
	fileHolds(t, "all.txt", earlier+"Rain fell.\n")
}

// running is a command whose input stays open.
type running struct {
	*exec.Cmd
	in       io.WriteCloser
	messages *bufio.Reader
}

func start(t *testing.T, commandLine string) running {
	t.Helper()
	command := exec.CommandContext(t.Context(), "limeric", strings.Fields(commandLine)...)
	in, _ := command.StdinPipe() // Neither fails before Start, short of a lack of descriptors.
	messages, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	return running{command, in, bufio.NewReader(messages)}
}

// stop sends a signal. Any but a kill must end the command with a message and status 1.
func (r running) stop(t *testing.T, signal syscall.Signal) {
	t.Helper()
	if err := r.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	said, _ := io.ReadAll(r.messages)
	_ = r.Wait() // The status is checked below.
	status := r.ProcessState.ExitCode()
	if signal != syscall.SIGKILL && (status != exitFailed || !strings.Contains(string(said), "interrupted")) {
		t.Errorf("status %d after %q", status, said)
	}
}

var stops = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL}

func TestAStoppedTrainingLeavesTheEarlierModel(t *testing.T) {
	onPath(t)
	for _, signal := range stops {
		t.Run(signal.String(), func(t *testing.T) {
			workIn(t, map[string]string{
				"in.jsonl": annotatedBatch(200), "long.json": `{"epochs": 1000}`, "out.limeric": earlier,
			})
			r := start(t, "train --config long.json --jobs 1 -o out.limeric in.jsonl")
			if said, err := r.messages.ReadString('\n'); !strings.Contains(said, "training fast") {
				t.Fatalf("got %q, %v", said, err)
			}
			r.stop(t, signal)
			fileHolds(t, "out.limeric", earlier)
			folderHolds(t, "in.jsonl", "long.json", "out.limeric")
		})
	}
}

func TestAStoppedBatchLeavesTheEarlierOutputAndGoesOn(t *testing.T) {
	onPath(t)
	for _, signal := range stops {
		t.Run(signal.String(), func(t *testing.T) {
			workIn(t, map[string]string{"in.jsonl": annotatedBatch(5), "out.jsonl": earlier})
			r := start(t, "resolve -o out.jsonl")
			if _, err := io.WriteString(r.in, annotatedBatch(3)); err != nil {
				t.Fatal(err)
			}
			for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
				if written, _ := os.ReadFile("out.jsonl.partial"); strings.Count(string(written), "\n") == 3 {
					break
				} else if time.Now().After(deadline) {
					t.Fatalf("the partial file holds %q", written)
				}
			}
			r.stop(t, signal)
			fileHolds(t, "out.jsonl", earlier)
			got := shell(t, "limeric resolve -o out.jsonl < in.jsonl")
			if got.status != exitDone || !strings.Contains(got.err, "resuming after") {
				t.Errorf("again: %+v", got)
			}
			fileHolds(t, "out.jsonl", invoke(t, annotatedBatch(5), "resolve").out)
			folderHolds(t, "in.jsonl", "out.jsonl")
		})
	}
}

func TestCtrlCEndsACommandThatWaitsForInput(t *testing.T) {
	onPath(t)
	workIn(t, map[string]string{"in.jsonl": annotatedBatch(1)})
	for _, command := range []string{"train -o out.limeric -", "score in.jsonl -", "study heads -"} {
		t.Run(command, func(t *testing.T) {
			r := start(t, command)
			// Once more than a pipe holds has gone in, the command is reading.
			if _, err := io.WriteString(r.in, annotatedBatch(1)+strings.Repeat("\n", 200_000)); err != nil {
				t.Fatal(err)
			}
			r.stop(t, syscall.SIGINT)
			folderHolds(t, "in.jsonl")
		})
	}
}

func TestStandardOutputIsNeverReadAsInput(t *testing.T) {
	onPath(t)
	workIn(t, map[string]string{"in/a.jsonl": annotatedBatch(1)})
	for _, command := range []string{
		"convert in/a.jsonl >> in/a.jsonl", "resolve in >> in/a.jsonl", "rewrite < in/a.jsonl >> in/a.jsonl",
	} {
		if got := shell(t, "limeric "+command); got.status != exitUsage || !strings.Contains(got.err, "also an input") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
	fileHolds(t, "in/a.jsonl", annotatedBatch(1))
	for _, command := range []string{"convert", "resolve", "rewrite"} {
		want := shell(t, "limeric "+command+" in")
		want.mustSucceed(t)
		for _, name := range []string{"in/0.txt", "in/z.jsonl"} {
			shell(t, "limeric "+command+" in > "+name+" && cat "+name+" && rm "+name).mustBe(t, want)
		}
	}
}

func TestRewriteAnswersAPipeOfJSONLinesWithJSONLines(t *testing.T) {
	onPath(t, "mkfifo")
	workIn(t, map[string]string{"in.jsonl": `{"id": 1, "text": "Hi."}`})
	for _, script := range []string{
		"limeric rewrite <(cat in.jsonl)", "cat in.jsonl | limeric rewrite /dev/stdin",
		"mkfifo pipe; cat in.jsonl > pipe & limeric rewrite pipe",
	} {
		shell(t, script).mustBe(t, outcome{
			out: `{"id":1,"text":"Hi.","entities":[],"rewritten":"Hi.","edits":[],"unresolved":[]}` + "\n",
		})
	}
}
