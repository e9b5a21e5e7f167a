package modelfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"limeric/internal/base/limit"
)

// mappedSize is that of the smallest file that is mapped. It is a variable for tests.
var mappedSize int64 = 100 << 20

// ReadFile returns the bytes for Decode. Of a file that is no model it reads only the start,
// which Decode then refuses. A large file is mapped until the process ends, so that processes
// share its pages. It may be replaced meanwhile, but not written to.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var data bytes.Buffer
	r := limit.Model.Reader(f)
	if _, err := data.ReadFrom(io.LimitReader(r, int64(len(magic)))); err != nil || data.String() != magic {
		return data.Bytes(), err
	}
	if info, err := f.Stat(); err == nil {
		if err := limit.Model.Check(int(info.Size())); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if info.Size() >= mappedSize {
			m, err := Map(path)
			if err != nil {
				return nil, err
			}
			return m.Bytes, nil
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err = data.ReadFrom(r); limit.Exceeded(err) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return data.Bytes(), err
}

// ReadSections returns those of a file on disk, in memory of their own, so that the file can be replaced.
func ReadSections(path string) (Sections, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}
