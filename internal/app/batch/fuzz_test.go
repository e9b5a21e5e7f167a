package batch

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"
)

// Whatever a line of the journal says, under a checksum that holds, a record is the start of the partial file.
func FuzzJournal(f *testing.F) {
	const written = "one two three"
	for _, length := range []int{-1, 0, 4, len(written), 1 << 40} {
		f.Add(fmt.Sprintf(`{"length": %d}`, length), uint8(length))
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, fields string, vouched uint8) {
		data := written[:min(int(vouched), len(written))]
		sum := checksum(crc32.ChecksumIEEE([]byte(data)), []byte(fields+"\n"))
		journal := "limeric journal s\n" + sum + " " + fields + "\n"
		must(t, os.WriteFile(filepath.Join(folder, "out.partial"), []byte(written), 0o666))
		must(t, os.WriteFile(filepath.Join(folder, ".out.partial"), []byte(journal), 0o666))
		p := open(t, filepath.Join(folder, "out"), "s")
		defer p.Close()
		for r := range p.Records(true) {
			if string(r.Data) != data {
				t.Fatalf("got %q, where the journal vouches for %q", r.Data, data)
			}
		}
	})
}
