package main

import (
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"limeric/internal/app/batch"
)

// AfterApply is called by the parser.
func (f *transferFlags) AfterApply(parsed *kong.Context) error { //nolint:unparam // The parser wants an error.
	f.parsed = parsed
	return nil
}

// programHead holds the build's id, in which the linker puts a hash of all the rest. So the
// built-in models need not be read.
const programHead = 64 << 10

// settings stands for all but the input that decides the output: the program with
// its built-in models, the command, its flags, and the files that those name.
func (f *transferFlags) settings(to string) batch.Digest {
	program, _ := os.Executable() // One that cannot be found is like no other.
	settings := []any{contentOf(program, programHead), commit, f.parsed.Selected().Name, to}
	for _, flag := range f.decidingFlags() {
		settings = append(settings, flag.Name, flag.Target.Interface())
		switch path, info := pathNamedBy(flag); {
		case info == nil:
		case info.IsDir():
			settings = append(settings, contentsOf(path))
		default:
			settings = append(settings, contentOf(path, math.MaxInt64))
		}
	}
	return batch.DigestOf(settings...)
}

// decidingFlags lists the flags that bear on what is written, but for --to, which may be implied.
func (f *transferFlags) decidingFlags() []*kong.Flag {
	return slices.DeleteFunc(f.parsed.Flags(), func(flag *kong.Flag) bool {
		return slices.Contains([]string{"jobs", "output", "overwrite", "to"}, flag.Name)
	})
}

// namedFiles lists the files that the flags name, such as the model.
func (f *transferFlags) namedFiles() (files []fs.FileInfo) {
	for _, flag := range f.decidingFlags() {
		if _, info := pathNamedBy(flag); info != nil {
			files = append(files, info)
		}
	}
	return files
}

// pathNamedBy returns the file or folder that a flag names, if its placeholder is FILE or FOLDER. Otherwise
// info is nil.
func pathNamedBy(flag *kong.Flag) (path string, info fs.FileInfo) {
	if path, _ = flag.Target.Interface().(string); flag.Name == "model" {
		path = modelFile(path)
	}
	info, err := os.Stat(path)
	if err != nil || info.IsDir() && !strings.Contains(flag.PlaceHolder, "FOLDER") ||
		!info.IsDir() && !strings.Contains(flag.PlaceHolder, "FILE") {
		return "", nil
	}
	return path, info
}

// contentsOf stands for the names and bytes of a folder's files.
func contentsOf(folder string) (digest batch.Digest) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // No error is returned.
		if err != nil || !entry.IsDir() {
			digest = batch.DigestOf(digest, name, contentOf(filepath.Join(folder, name), math.MaxInt64))
		}
		return nil
	})
	return digest
}

// contentOf stands for a file's size and its first bytes. A pipe, or a file that cannot
// be read, is like no other. The checksum is a quick one, as a model is large.
func contentOf(path string, first int64) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return rand.Text()
	}
	f, err := os.Open(path)
	if err != nil {
		return rand.Text()
	}
	defer f.Close()
	ieee, castagnoli := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if _, err := io.Copy(io.MultiWriter(ieee, castagnoli), io.LimitReader(f, first)); err != nil {
		return rand.Text()
	}
	return fmt.Sprint(info.Size(), ieee.Sum32(), castagnoli.Sum32())
}
