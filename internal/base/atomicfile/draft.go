package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// draftSuffix ends the name of a draft.
const draftSuffix = ".partial"

// Draft is a file being written that outlasts its process, under its final name
// with ".partial" added. It is for one goroutine, but for ReadAt and Size.
type Draft struct{ File }

// DraftName returns the name of path's draft, or "" where it can have none: a
// device or a pipe is written in place, and a name may be too long to add to.
func DraftName(path string) string {
	const maxName = 240 // leaves room, within 255 bytes, for a hidden file of like name
	if info, err := os.Stat(path); err == nil && inPlace(path, info) {
		return ""
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else {
		path = destination(path)
	}
	if len(filepath.Base(path)) > maxName {
		return ""
	}
	return path + draftSuffix
}

// OpenDraft opens the draft of path as it is, or starts one. Like Create, it
// follows a link at path and keeps the permissions of the file that it will replace.
func OpenDraft(path string) (*Draft, error) {
	name := DraftName(path)
	if name == "" {
		return nil, fmt.Errorf("cannot write %s: it can have no partial file", path)
	}
	d := &Draft{File{name: path, target: name[:len(name)-len(draftSuffix)]}}
	var err error
	if d.file, err = openRegular(name, 0); err != nil {
		return nil, d.fail(err)
	}
	if info, err := os.Stat(path); err == nil {
		d.mode = info.Mode().Perm()
		// The next run must be able to open it. Some file systems have no permissions.
		_ = d.file.Chmod(d.mode | 0o600)
	}
	return d, nil
}

// openRegular follows no link, as others can foresee the name and plant one there.
func openRegular(name string, flag int) (*os.File, error) {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is in the way", name)
	}
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|noFollow|flag, 0o666)
}

// Name is the draft's own path.
func (d *Draft) Name() string { return d.file.Name() }

// Size is its length, or zero where that is unknown.
func (d *Draft) Size() int64 {
	info, err := d.file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// ReadAt implements io.ReaderAt.
func (d *Draft) ReadAt(p []byte, offset int64) (int, error) { return d.file.ReadAt(p, offset) }

// WriteAt writes all of p at the offset.
func (d *Draft) WriteAt(p []byte, offset int64) error {
	_, err := d.file.WriteAt(p, offset)
	return d.fail(err)
}

// Truncate drops what lies beyond size.
func (d *Draft) Truncate(size int64) error { return d.fail(d.file.Truncate(size)) }

// Commit gives the draft its final name. If it fails, the draft stays.
func (d *Draft) Commit() error { return d.publish() }

// Close leaves the draft for a later OpenDraft.
func (d *Draft) Close() { d.file.Close() }

// Fail words an error as one of writing the final file.
func (d *Draft) Fail(err error) error { return d.fail(err) }

// Lock opens the hidden file beside path's draft, or starts it, for nobody else who asks
// this way. The lock ends when it is closed or its process dies. A file system with no
// locks grants every request.
func Lock(path string) (*os.File, error) {
	folder, name := filepath.Split(DraftName(path))
	if name == "" {
		return nil, fmt.Errorf("cannot write %s: it can have no partial file", path)
	}
	name = folder + "." + name
	f, err := openRegular(name, 0)
	if err != nil {
		return nil, (&File{name: path}).fail(err)
	}
	taken := isLocked(f)
	// The last holder may have removed it between the opening and the lock.
	if _, err := os.Stat(name); taken || errors.Is(err, fs.ErrNotExist) {
		f.Close()
		return nil, fmt.Errorf("cannot write %s: another run is writing it", path)
	}
	return f, nil
}

// RemoveLocked removes and closes a file that Lock gave.
func RemoveLocked(f *os.File) {
	err := os.Remove(f.Name())
	f.Close()
	if err != nil { // Windows removes no file that is open.
		os.Remove(f.Name())
	}
}
