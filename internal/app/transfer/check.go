package transfer

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/format"
	"limeric/internal/format/source"
)

// checkOutput refuses an output that would replace an input, or be read as one.
func (t *Transfer) checkOutput() error {
	brat := t.To == "brat"
	switch {
	case brat && t.Output == "":
		return refusef("brat has two files for each document: name a folder with -o")
	case brat && source.Uncompressed(t.Output) != t.Output:
		return refusef("-o %s: brat's files cannot be compressed", t.Output)
	case t.reads(t.Output):
		return Overwrites("-o", t.Output)
	case brat && !isAnnotationFile(t.Output) && t.readsAround(t.Output):
		return refusef("-o %s is inside a folder that is being read: choose a folder outside it", t.Output)
	}
	if out := RegularFile(t.Stdout); out != nil && t.Output == "" && t.readsFile(out) {
		return refusef("standard output goes to a file that is also an input: send it elsewhere")
	}
	return nil
}

// reads reports whether path is one of the input's files, or one that a flag names, such as the model.
func (t *Transfer) reads(path string) bool {
	info, err := os.Stat(path)
	return err == nil && t.readsFile(info)
}

func (t *Transfer) readsFile(info fs.FileInfo) bool {
	if !info.Mode().IsRegular() {
		return false
	}
	if slices.ContainsFunc(t.OtherInputs, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return true
	}
	if t.inputs == nil {
		t.inputs = format.ListInputs(t.Paths, t.Read)
	}
	return t.inputs.Has(info)
}

// readsAround reports whether an input is a folder above path, which need not exist.
func (t *Transfer) readsAround(path string) bool {
	path, err := filepath.Abs(path)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		above, _ := os.Stat(filepath.Dir(path)) // One that is missing is the same as no file.
		if slices.ContainsFunc(t.Paths, func(input string) bool {
			info, _ := os.Stat(input)
			return os.SameFile(info, above)
		}) {
			return true
		}
	}
	return false
}

// Overwrites refuses the path after a flag, as that of an input.
func Overwrites(flag, path string) error {
	return refusef("%s %s would overwrite an input: choose another name", flag, path)
}

// RegularFile returns the file that w writes, or nil for anything else.
func RegularFile(w io.Writer) fs.FileInfo {
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}
