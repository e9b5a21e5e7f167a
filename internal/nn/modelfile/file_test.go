package modelfile

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
)

func TestReadFile(t *testing.T) {
	model := Sections{"a": make([]byte, 1000)}.Encode()
	read := func(content []byte) ([]byte, error) {
		path := filepath.Join(t.TempDir(), "m")
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		return ReadFile(path)
	}
	limittest.Lower(t, limit.Model, len(model))
	if got, err := read(model); err != nil || !bytes.Equal(got, model) {
		t.Errorf("a model at the limit: %d bytes, %v", len(got), err)
	}
	if _, err := read(append(model, 0)); !limit.Exceeded(err) {
		t.Errorf("a model over the limit: %v", err)
	}
	defer func(was int64) { mappedSize = was }(mappedSize)
	mappedSize = 1
	if got, err := read(model); err != nil || !bytes.Equal(got, model) || cap(got) != len(got) {
		t.Errorf("a mapped model: %d bytes of %d, %v", len(got), cap(got), err)
	}
	if got, err := read(make([]byte, 5000)); err != nil || len(got) != len(magic) {
		t.Errorf("another file: %d bytes, %v", len(got), err)
	}
}
