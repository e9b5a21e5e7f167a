package source

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Name is the file's name less its folder, ".gz" and suffix.
func (f *File) Name(suffix string) string { return filepath.Base(stem(f.Path, suffix)) }

// Suffix returns the first of the suffixes that path has, less any ".gz", or else the last.
func Suffix(path string, suffixes ...string) string {
	for _, suffix := range suffixes {
		if stem(path, suffix) != Uncompressed(path) {
			return suffix
		}
	}
	return suffixes[len(suffixes)-1]
}

func stem(path, suffix string) string {
	return trimSuffixFold(Uncompressed(path), suffix)
}

func trimSuffixFold(s, suffix string) string {
	if n := len(s) - len(suffix); n >= 0 && strings.EqualFold(s[n:], suffix) {
		return s[:n]
	}
	return s
}

// At is the id of a document that starts on the given line and has none of its own.
func (f *File) At(line int) string { return fmt.Sprintf("%s:%d", f.Path, line) }

// Stem is the file's name less its folder, ".gz" and extension.
func (f *File) Stem() string { return f.Name(filepath.Ext(Uncompressed(f.Path))) }
