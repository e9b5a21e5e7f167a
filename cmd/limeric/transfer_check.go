package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/format"
)

// checkOutput refuses an output that would replace an input, or be read as one.
func (t *transfer) checkOutput() error {
	brat := t.to == "brat"
	switch {
	case brat && t.Output == "":
		return usagef("brat has two files for each document: name a folder with -o")
	case brat && isGzip(t.Output):
		return usagef("-o %s: brat's files cannot be gzipped", t.Output)
	case t.reads(t.Output):
		return errOverwrites("-o", t.Output)
	case brat && !isAnnotationFile(t.Output) && t.readsAround(t.Output):
		return usagef("-o %s is inside a folder that is being read: choose a folder outside it", t.Output)
	}
	if out := t.std.file(); out != nil && t.Output == "" && t.readsFile(out) {
		return usagef("standard output goes to a file that is also an input: send it elsewhere")
	}
	return nil
}

// reads reports whether path is one of the input's files, or one that a flag names, such as the model.
func (t *transfer) reads(path string) bool {
	info, err := os.Stat(path)
	return err == nil && t.readsFile(info)
}

func (t *transfer) readsFile(info fs.FileInfo) bool {
	if !info.Mode().IsRegular() {
		return false
	}
	for _, flag := range t.decidingFlags() {
		if _, named := pathNamedBy(flag); named != nil && os.SameFile(info, named) {
			return true
		}
	}
	if t.inputs == nil {
		t.inputs = format.ListInputs(t.Paths, t.read)
	}
	return t.inputs.Has(info)
}

// readsAround reports whether an input is a folder above path, which need not exist.
func (t *transfer) readsAround(path string) bool {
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
