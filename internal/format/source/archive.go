package source

import (
	"errors"
	"io"
	"os"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
)

// archive is a zip file, whose text is an error.
type archive struct {
	stored  io.Reader
	refusal *fault.Error
	// extension is the usual one for its content.
	extension string
	// file is set where the archive can be read in place.
	file *os.File
}

func (a *archive) Read([]byte) (int, error) { return 0, a.refusal }

// NotText is the refusal of a zip archive as text. It is nil for any other file.
func (f *File) NotText() error {
	if f.archive == nil {
		return nil
	}
	return f.archive.refusal
}

// ArchiveType is the extension that suits a zip archive, such as ".epub", and is empty for any other file.
func (f *File) ArchiveType() string {
	if f.archive == nil {
		return ""
	}
	return f.archive.extension
}

// Archive returns the bytes of a zip archive.
func (f *File) Archive() (r io.ReaderAt, size int64, err error) {
	if f.archive == nil {
		return nil, 0, f.Fail(f.Path, errors.New("this is not a zip archive, as a .docx or .epub file is"))
	}
	if file := f.archive.file; file != nil {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			f.raw.n = info.Size()
			return file, info.Size(), nil
		}
	}
	data, err := readAll(limit.Document.Reader(f.archive.stored), 0)
	if err != nil {
		return nil, 0, fault.CannotRead(f.Path, err)
	}
	return strings.NewReader(data), int64(len(data)), nil
}
