// Package atomicfile writes a file that appears whole or not at all.
//
// The bytes go to a hidden file in the same folder, which takes the final name
// only once it is on the disk. Until then, whatever had that name is untouched.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"limeric/internal/base/terminal"
)

// File is a file being written. It is for one goroutine.
type File struct {
	file *os.File
	// name is the path as given, and target the file that Commit replaces. There
	// is no target where the path is a device or a pipe, which is written in place.
	name, target string
	// mode is the permissions that it ends with, where they are not those that it has.
	mode fs.FileMode
	done bool
}

// Create starts a file that Commit will put at path. It follows a symbolic link,
// and keeps the permissions of the file that it replaces.
func Create(path string) (*File, error) {
	f := &File{name: path, target: path}
	info, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && info.IsDir():
		return nil, f.fail(syscall.EISDIR)
	case exists && inPlace(path, info):
		f.target = ""
		if f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return nil, f.fail(err)
		}
		return f, nil
	case exists:
		if f.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, f.fail(err)
		}
	default:
		f.target = destination(path)
	}
	temporary := filepath.Join(filepath.Dir(f.target), "."+rand.Text()[:12]+draftSuffix)
	if f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, f.fail(err)
	}
	if exists {
		_ = f.file.Chmod(info.Mode().Perm()) // Some file systems have no permissions.
	}
	return f, nil
}

// destination follows links to a file that does not exist yet. Any other path is returned as it is.
func destination(path string) string {
	// Where links form a loop, or the system forbids following one, Stat has another error.
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return path
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(target) {
		folder, _ := filepath.Split(path)
		target = folder + target
	}
	// The folder is resolved before anything is joined to it, as ".." may follow a link.
	folder, name := filepath.Split(target)
	if folder, err = filepath.EvalSymlinks(folder + "."); err != nil {
		return target
	}
	return destination(filepath.Join(folder, name))
}

// inPlace reports a device, a pipe, or a file that the shell has opened: to replace
// the one behind "-o /dev/stdout >> all.jsonl" would lose what it held.
func inPlace(path string, info fs.FileInfo) bool {
	return !info.Mode().IsRegular() || path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

// CheckWritable returns the error that Create would, and leaves nothing behind.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && inPlace(path, info) {
		return nil // Opening a pipe twice would end its reader.
	}
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
}

// IsTerminal reports whether the file is one, as /dev/tty is.
func (f *File) IsTerminal() bool { return f.target == "" && terminal.Is(f.file) }

// Write adds p to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.fail(err)
}

// Commit gives the file its name. If it fails, the file is discarded.
func (f *File) Commit() error {
	defer f.Discard()
	if f.target == "" {
		return f.fail(f.file.Close())
	}
	return f.publish()
}

func (f *File) publish() error {
	if f.mode != 0 {
		_ = f.file.Chmod(f.mode) // Some file systems have no permissions.
	}
	if err := f.file.Sync(); err != nil {
		return f.fail(err)
	}
	if err := f.file.Close(); err != nil {
		return f.fail(err)
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		return f.fail(err)
	}
	f.done = true
	return nil
}

// Discard removes what was written. After Commit it does nothing, so it can be deferred.
func (f *File) Discard() {
	if f.done {
		return
	}
	f.done = true
	f.file.Close()
	if f.target != "" {
		os.Remove(f.file.Name())
	}
}

// fail names the user's path in place of the hidden one.
func (f *File) fail(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: its folder does not exist", f.name)
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}

// WriteFile puts data at path, whole or not at all.
func WriteFile(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}
