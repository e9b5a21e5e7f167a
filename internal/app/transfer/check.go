package transfer

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/base/atomicfile"
	"limeric/internal/format"
	"limeric/internal/format/source"
)

// checkOutput refuses an output that would replace an input, or be read as one.
func (t *Transfer) checkOutput() error {
	brat := t.To == "brat"
	if err := format.CheckName(t.Output); err != nil && !brat {
		return refusef("-o %w", err)
	}
	t.skipEarlierOutput()
	switch {
	case brat && t.Output == "":
		return refusef("brat has two files for each document: name a folder with -o")
	case brat && source.Uncompressed(t.Output) != t.Output:
		return refusef("-o %s: brat's files cannot be compressed", t.Output)
	case t.reads(t.Output):
		return Overwrites("-o", t.Output)
	case brat && !isAnnotationFile(t.Output) && format.Encloses(t.Paths, t.Output):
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

// skipEarlierOutput passes over the output in a folder that is being read, if it is as an earlier run left it.
func (t *Transfer) skipEarlierOutput() {
	info, err := os.Stat(t.Output)
	if err != nil || !info.Mode().IsRegular() || t.To == "brat" {
		return
	}
	if folder, name := filepath.Split(t.Output); atomicfile.OpenChecksums(folder).Wrote(name) {
		t.Read.Outputs = append(slices.Clip(t.Read.Outputs), info)
	}
}

// markOutput lets the next run know the finished output, where it would otherwise be an input.
func (t *Transfer) markOutput() error {
	if info, err := os.Stat(t.Output); err != nil || !info.Mode().IsRegular() || atomicfile.DraftName(t.Output) == "" ||
		t.To == "brat" || !format.Encloses(t.Paths, t.Output) {
		return nil
	}
	f, err := os.Open(t.Output)
	if err != nil {
		return err
	}
	defer f.Close()
	folder, name := filepath.Split(t.Output)
	return atomicfile.OpenChecksums(folder).Add(name, f)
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
