package format

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"limeric/internal/format/brat"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// files yields the file to read for each document or batch that paths name. If they are
// all folders with nothing to read, that is an error.
func files(paths []string, from *reader, outputs []fs.FileInfo, warn func(string)) iter.Seq2[string, error] {
	if len(paths) == 0 {
		paths = []string{source.Stdin}
	}
	return func(yield func(string, error) bool) {
		found := false
		note := func(path string, err error) bool {
			found = true
			return yield(path, err)
		}
		for _, path := range paths {
			if isFolder(path) {
				if !filesIn(path, from, outputs, warn, note) {
					return
				}
				continue
			}
			if annotation, ok := annotationOf(path, from); from != nil && ok {
				path = annotation
			}
			if !note(path, nil) {
				return
			}
		}
		switch {
		case found:
		case len(paths) == 1:
			yield("", fault.CannotRead(paths[0], errors.New("the folder has no file to read")))
		default:
			yield("", fault.CannotRead(paths[0], errors.New("neither this folder nor the others have a file to read")))
		}
	}
}

// annotationOf finds the stand-off annotation that points into the file at path.
func annotationOf(path string, from *reader) (string, bool) {
	for i := range readers {
		r := &readers[i]
		if r.text != "" && (from == nil || from == r) && hasSuffix(path, r.text) {
			if annotation, ok := source.Sibling(path, r.text, r.suffixes...); ok {
				return annotation, true
			}
		}
	}
	return "", false
}

// filesIn yields the files under root whose names imply a format, or the format
// from. It reports whether yield wants more.
func filesIn(root string, from *reader, outputs []fs.FileInfo, warn func(string), yield func(string, error) bool) bool {
	var skipped []string
	for e := range walk(root) {
		more := true
		switch {
		case e.err != nil:
			more = yield("", fault.CannotRead(e.path, e.err))
		case e.folder || filepath.Base(e.path) == brat.ConfigurationName || isAmong(e.path, outputs):
		default:
			if _, isText := annotationOf(e.path, from); isText {
				break
			}
			if from == nil && readerOf(e.path) != nil || from != nil && hasSuffix(e.path, from.suffixes...) {
				more = yield(e.path, nil)
			} else {
				skipped = append(skipped, e.path)
			}
		}
		if !more {
			return false
		}
	}
	if warn != nil && len(skipped) > 0 {
		warn(describeSkipped(skipped, from))
	}
	return true
}

func isAmong(path string, files []fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(file fs.FileInfo) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, file)
	})
}

func describeSkipped(paths []string, from *reader) string {
	what, why := paths[0], "the name implies no format"
	if len(paths) > 1 {
		what = fmt.Sprintf("%s and %d more", what, len(paths)-1)
	}
	if from != nil {
		why = "the name does not end in " + strings.Join(from.suffixes, " or ")
	}
	return fmt.Sprintf("skipped %s: %s", what, why)
}
