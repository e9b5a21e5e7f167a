package format

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"limeric/internal/format/brat"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// files yields the file to read for each document or batch that paths name.
func files(paths []string, from *reader, output fs.FileInfo, warn func(string)) iter.Seq2[string, error] {
	if len(paths) == 0 {
		paths = []string{source.Stdin}
	}
	return func(yield func(string, error) bool) {
		for _, path := range paths {
			if info, err := os.Stat(path); path != source.Stdin && err == nil && info.IsDir() {
				if !walk(path, from, output, warn, yield) {
					return
				}
				continue
			}
			if annotation, ok := annotationOf(path, from); from != nil && ok {
				path = annotation
			}
			if !yield(path, nil) {
				return
			}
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

// walk yields the files under root whose names imply a format, or the format
// from. It reports whether yield wants more.
func walk(root string, from *reader, output fs.FileInfo, warn func(string), yield func(string, error) bool) bool {
	var (
		more    = true
		skipped []string
	)
	// The separator makes WalkDir follow a root that is a link.
	top := strings.TrimSuffix(root, string(filepath.Separator)) + string(filepath.Separator)
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // Errors go to yield.
		hidden := err == nil && path != top && isHidden(entry.Name())
		switch {
		case err != nil:
			more = yield("", fault.CannotRead(path, err))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || entry.Name() == brat.ConfigurationName || isFile(path, output):
		default:
			if _, isText := annotationOf(path, from); isText {
				break
			}
			if from == nil && readerOf(path) != nil || from != nil && hasSuffix(path, from.suffixes...) {
				more = yield(path, nil)
			} else {
				skipped = append(skipped, path)
			}
		}
		if !more {
			return fs.SkipAll
		}
		return nil
	})
	if more && warn != nil && len(skipped) > 0 {
		warn(describeSkipped(skipped, from))
	}
	return more
}

func isFile(path string, file fs.FileInfo) bool {
	if file == nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

// isHidden also holds for a partial output, and for the lock on a file that Office has open.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, ".partial")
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
