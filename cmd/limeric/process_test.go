package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestMain makes the test binary the command itself, where it is run under that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "limeric" {
		main()
	}
	// A model that the user has pulled must not change what the tests see.
	os.Setenv("LIMERIC_CACHE", filepath.Join(repository, "testdata", "nothing-pulled"))
	os.Exit(m.Run())
}

// repository is the module's folder, wherever a test has moved to.
var repository, _ = filepath.Abs("../..")

// onPath lets the test's shells run limeric. It skips a test that lacks one of the other programs.
func onPath(t *testing.T, programs ...string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix shell")
	}
	for _, name := range append(programs, "bash") {
		if _, err := exec.LookPath(name); err != nil {
			t.Skipf("needs %s on PATH", name)
		}
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.Symlink(self, filepath.Join(folder, "limeric")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// shell runs a script, in which a pipeline fails if any of its parts does.
func shell(t *testing.T, script string) outcome {
	t.Helper()
	var out, messages strings.Builder
	command := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", script)
	command.Stdout, command.Stderr = &out, &messages
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{command.ProcessState.ExitCode(), out.String(), messages.String()}
}
