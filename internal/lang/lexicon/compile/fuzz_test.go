package compile

import (
	"os"
	"path/filepath"
	"testing"

	"limeric/internal/lang/lexicon"
)

// With one of its sources replaced, a lexicon is refused or else opens.
func FuzzSources(f *testing.F) {
	names := []string{
		"brown.paths", "usage.txt", "names.tsv", "wordnet/data.noun", "wordnet/index.noun", "wordnet/cntlist.rev",
		"wordnet/noun.exc",
	}
	folder, originals := f.TempDir(), make([][]byte, len(names))
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		f.Fatal(err)
	}
	in := func(name string) string { return filepath.Join(folder, name) }
	for i, name := range names {
		var err error
		if originals[i], err = os.ReadFile(in(name)); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), originals[i])
	}
	f.Add(uint8(3), []byte("00000001 -1 n 01 thing 0 000\n"))
	f.Add(uint8(4), []byte("dog n -1 0 1\n"))
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		i := int(which) % len(names)
		write := func(data []byte) {
			if err := os.WriteFile(in(names[i]), data, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		write(data)
		defer write(originals[i])
		_, _ = Irregulars(in("wordnet")) // It may refuse, but not panic.
		sections, err := Lexicon(Sources{
			Brown: in(names[0]), BergsmaLin: []string{in(names[1])}, FirstNames: in(names[2]), WordNet: in("wordnet"),
		})
		if err != nil {
			return
		}
		if _, err := lexicon.Open(sections); err != nil {
			t.Fatal(err)
		}
	})
}
