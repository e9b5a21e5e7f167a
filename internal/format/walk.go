package format

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"limeric/internal/format/source"
)

// entry is a file or a folder, or with err a folder that cannot be listed.
type entry struct {
	path   string
	folder bool
	err    error
}

// walk yields root and all in it that is not hidden, in order of name. It follows links, but
// enters each folder once, by its own name where that lies under root, and none above root.
func walk(root string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		w := walker{root: realPath(root), entered: map[string]bool{}, yield: yield}
		w.enter(root, w.root)
	}
}

// walker knows folders by their paths with no links.
type walker struct {
	root    string
	entered map[string]bool
	yield   func(entry) bool
}

// enter reports whether yield wants more.
func (w *walker) enter(folder, resolved string) bool {
	if w.entered[resolved] {
		return true
	}
	w.entered[resolved] = true
	children, err := os.ReadDir(folder)
	if !w.yield(entry{folder, true, err}) {
		return false
	}
	for _, child := range children {
		more, path := true, filepath.Join(folder, child.Name())
		switch {
		case isHidden(child.Name()):
		case child.IsDir():
			more = w.enter(path, filepath.Join(resolved, child.Name()))
		case !child.Type().IsRegular() && isFolder(path):
			if target := realPath(path); w.leadsElsewhere(target) {
				more = w.enter(path, target)
			}
		default:
			more = w.yield(entry{path: path})
		}
		if !more {
			return false
		}
	}
	return true
}

// leadsElsewhere reports a link's target that is not above the root, and not reached without links.
func (w *walker) leadsElsewhere(target string) bool {
	relative, err := filepath.Rel(w.root, target)
	if err != nil {
		return true
	}
	steps := strings.Split(relative, string(filepath.Separator))
	if steps[0] == ".." {
		return steps[len(steps)-1] != ".."
	}
	return slices.ContainsFunc(steps, isHidden)
}

// realPath is absolute, and has no links that can be resolved.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != source.Stdin && err == nil && info.IsDir()
}

// isHidden also holds for a partial output, and for the lock on a file that Office has open.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, ".partial")
}

// Encloses reports whether path, which need not exist, lies in a folder that Documents would read.
func Encloses(paths []string, path string) bool {
	var above []fs.FileInfo
	for path = realPath(path); path != filepath.Dir(path); {
		path = realPath(filepath.Dir(path))
		if info, err := os.Stat(path); err == nil {
			above = append(above, info)
		}
	}
	for _, root := range paths {
		if !isFolder(root) {
			continue
		}
		for e := range walk(root) {
			if e.folder && isAmong(e.path, above) {
				return true
			}
		}
	}
	return false
}
