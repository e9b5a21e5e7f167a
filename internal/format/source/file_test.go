package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
	"limeric/internal/format/source"
)

func TestALargeFileIsRefusedUnread(t *testing.T) {
	const most = 200_000
	limittest.Lower(t, limit.Document, most)
	for size, refused := range map[int]bool{most: false, most + 1: true} {
		path := filepath.Join(t.TempDir(), "a.txt")
		if err := os.WriteFile(path, []byte(strings.Repeat("a", size)), 0o666); err != nil {
			t.Fatal(err)
		}
		f, err := source.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := f.Text(); limit.Exceeded(err) != refused || (f.Consumed() < most) != refused {
			t.Errorf("%d bytes: got %v after reading %d", size, err, f.Consumed())
		}
		f.Close()
	}
}
