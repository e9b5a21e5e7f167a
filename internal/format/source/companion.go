package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"limeric/internal/format/fault"
)

// Companion returns the text of the file that stand-off annotation points into:
// f's path with the first of the suffixes that exists in place of own.
func (f *File) Companion(own string, suffixes ...string) (text string, hadBOM bool, err error) {
	if f.Path == Stdin {
		return "", false, f.Fail(f.Path, errors.New("this format keeps its text in a second file, "+
			"so give a path and not standard input"))
	}
	path, ok := Sibling(f.Path, own, suffixes...)
	if !ok {
		return "", false, fault.CannotRead(f.Path, fmt.Errorf("its text, %s, is missing", path))
	}
	c, err := f.Open(path)
	if err != nil {
		return "", false, err
	}
	defer c.Close()
	text, err = c.Text()
	return text, c.HadBOM, err
}

// Sibling looks for path with one of the suffixes in place of own, in capitals or not,
// and compressed or not. Where there is none, it returns the first path that it tried.
func Sibling(path, own string, suffixes ...string) (string, bool) {
	stem := stem(path, own)
	for _, suffix := range slices.Concat(suffixes, strings.Fields(strings.ToUpper(strings.Join(suffixes, " ")))) {
		paths := []string{stem + suffix}
		for _, c := range compressedSuffixes {
			paths = append(paths, stem+suffix+c.suffix)
		}
		for _, p := range paths {
			if _, err := os.Stat(p); !errors.Is(err, fs.ErrNotExist) {
				return p, true
			}
		}
	}
	return stem + suffixes[0], false
}
