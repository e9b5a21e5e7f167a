package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestVersionNamesTheBuildAndEveryModel(t *testing.T) {
	got := invoke(t, "", "--version")
	if got.status != exitDone ||
		!regexp.MustCompile(`\Alimeric \d+\.\d+\.\d+ \(commit \S+, go.+, \w+/\w+\)\n`).MatchString(got.out) {
		t.Errorf("got %+v", got)
	}
	paths, _ := filepath.Glob(filepath.Join(repository, "model", "*", "*.limeric"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sum := sha256.Sum256(data)
		line := fmt.Sprintf("model %s (%.1f MB, sha256 %x)\n", filepath.Base(filepath.Dir(path)),
			float64(len(data))/1e6, sum[:6])
		if !strings.Contains(got.out, line) {
			t.Errorf("builtInModels lacks a model, for --version should print\n%s", line)
		}
	}
	if n := strings.Count(got.out, "\nmodel "); n != len(paths) {
		t.Errorf("%d models are named, and model/ has %d", n, len(paths))
	}
}
