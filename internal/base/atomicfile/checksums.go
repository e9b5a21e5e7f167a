package atomicfile

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// ChecksumsName is the hidden file in which a folder lists what was written there.
const ChecksumsName = ".limeric-checksums"

// Checksums tells the files that this program wrote in one folder from those that someone
// else made or has changed. It is for one goroutine.
type Checksums struct {
	folder string
	// lines has a checksum and a name for each version of each file.
	lines map[string]bool
}

// OpenChecksums reads the list of a folder. Without one, no file is known.
func OpenChecksums(folder string) *Checksums {
	c := &Checksums{folder, map[string]bool{}}
	data, _ := os.ReadFile(filepath.Join(folder, ChecksumsName))
	for line := range strings.Lines(string(data)) {
		c.lines[line] = true
	}
	return c
}

// Wrote reports whether the file of that name holds what Add was once given for it.
func (c *Checksums) Wrote(name string) bool {
	if len(c.lines) == 0 {
		return false
	}
	f, err := os.Open(filepath.Join(c.folder, name))
	if err != nil {
		return false
	}
	defer f.Close()
	line, err := checksumLine(name, f)
	return err == nil && c.lines[line]
}

// Add notes that the file of that name is written with content.
func (c *Checksums) Add(name string, content io.Reader) error {
	line, err := checksumLine(name, content)
	if err != nil || c.lines[line] {
		return err
	}
	list := File{name: filepath.Join(c.folder, name)}
	if list.file, err = openRegular(filepath.Join(c.folder, ChecksumsName), os.O_APPEND); err != nil {
		return list.fail(err)
	}
	c.lines[line] = true
	_, err = list.file.WriteString(line)
	return list.fail(cmp.Or(err, list.file.Close()))
}

func checksumLine(name string, content io.Reader) (string, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, content)
	return fmt.Sprintf("%x %q\n", sum.Sum(nil), name), err
}
