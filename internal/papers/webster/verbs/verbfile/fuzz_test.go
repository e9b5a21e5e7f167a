package verbfile

import (
	"os"
	"path/filepath"
	"testing"

	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/webster/verbs"
)

// Whatever is read can be stored in a model, and opened from it.
func FuzzResources(f *testing.F) {
	for _, seed := range []string{clusters, pairs, schemas, frames} {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), "resource")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		sources, err := Read(path)
		if err != nil {
			return
		}
		library, r := sources.Compile(), &modelfile.Reader{Sections: modelfile.Sections{}}
		library.Store(r.Sections)
		if again := verbs.Open(r); r.Err != nil || len(again.Given()) != len(library.Given()) {
			t.Fatalf("stored %v, and opened %v: %v", library.Given(), again.Given(), r.Err)
		}
	})
}
