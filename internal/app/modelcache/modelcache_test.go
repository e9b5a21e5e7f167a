package modelcache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"limeric/internal/nn/modelfile"
)

func TestOpenSaysWhichCommandToRun(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("LIMERIC_CACHE", folder)
	if _, err := Open(); !errors.Is(err, ErrNotPulled) {
		t.Errorf("with no file: %v", err)
	}
	path, err := Path()
	if err != nil || filepath.Dir(path) != folder {
		t.Fatalf("got %q, %v", path, err)
	}
	if err := os.WriteFile(path, modelfile.Sections{"a": make([]byte, 100)}.Encode()[:150], 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(); !errors.Is(err, modelfile.ErrDamaged) || !strings.Contains(err.Error(), "limeric pull large") {
		t.Errorf("with a damaged file: %v", err)
	}
}
