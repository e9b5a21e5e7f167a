package format

import (
	"io/fs"
	"os"
	"slices"

	"limeric/internal/format/source"
)

// Inputs is a set of files, which knows each under any name or link. Files are
// keyed by size, so that few need comparing.
type Inputs map[int64][]fs.FileInfo

// ListInputs returns the files that Documents would read: those in folders, the
// texts of stand-off formats, and a file behind standard input.
func ListInputs(paths []string, opts ReadOptions) Inputs {
	inputs := Inputs{}
	add := func(info fs.FileInfo, err error) {
		if err == nil {
			inputs[info.Size()] = append(inputs[info.Size()], info)
		}
	}
	from, _ := readerNamed(opts.From) // It is nil where the format is detected.
	for path, err := range files(paths, from, opts.Outputs, nil) {
		if f, ok := opts.stdin().(*os.File); ok && path == source.Stdin {
			add(f.Stat())
		} else if err == nil {
			add(os.Stat(path))
		}
		if r := readerOf(path); r != nil && r.text != "" {
			text, _ := source.Sibling(path, source.Suffix(path, r.suffixes...), r.text)
			add(os.Stat(text))
		}
	}
	return inputs
}

// Has reports whether the file that info describes is among the inputs.
func (in Inputs) Has(info fs.FileInfo) bool {
	return slices.ContainsFunc(in[info.Size()], func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

// Reads reports whether Documents would read the file that info describes.
func Reads(info fs.FileInfo, paths []string, opts ReadOptions) bool {
	return ListInputs(paths, opts).Has(info)
}

// Size is the bytes of the files that ReadOptions.Consumed counts, or zero where one is a pipe
// or a terminal.
func Size(paths []string, opts ReadOptions) (size int64) {
	from, _ := readerNamed(opts.From)
	for path, unlisted := range files(paths, from, opts.Outputs, nil) {
		if unlisted != nil {
			continue
		}
		info, err := os.Stat(path)
		if f, ok := opts.stdin().(*os.File); path == source.Stdin && ok {
			info, err = f.Stat()
		} else if path == source.Stdin {
			return 0
		}
		if err == nil && !info.Mode().IsRegular() {
			return 0
		} else if err == nil {
			size += info.Size()
		}
	}
	return size
}
