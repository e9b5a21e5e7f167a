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
	for path, err := range files(paths, from, nil) {
		if f, ok := opts.stdin().(*os.File); ok && path == source.Stdin {
			add(f.Stat())
		} else if err == nil {
			add(os.Stat(path))
		}
		if r := readerOf(path); r != nil && r.text != "" {
			text, _ := source.Sibling(path, r.suffixes[0], r.text)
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
